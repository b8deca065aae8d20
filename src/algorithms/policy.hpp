// What all policies share. A policy holds one algorithm's tile shapes and limits for one device, and stands
// in that algorithm's files. No policy changes a result.
#pragma once

#include "device/device.hpp"
#include "plan/shape.hpp"

#include <glsort/glsort.hpp>

namespace glsort::detail {

inline constexpr std::uint32_t radix = 256;
inline constexpr std::uint32_t digit_bits = 8;

/// What a policy is made for.
struct PolicyTarget {
    const Device& device;
    Path path;
    ElementFormat format;
    /// Whose values to take. `other` gives the defaults, which every device has room for. On a small one,
    /// that holds only for the algorithms that it gets.
    Vendor vendor;

    [[nodiscard]] bool is(Vendor wanted) const { return vendor == wanted; }
    [[nodiscard]] bool is(Vendor wanted, Path on_path) const { return is(wanted) && path == on_path; }
};

/// How a tile finds each key's rank among the keys with the same digit.
enum class Ranking {
    barriers, ///< It uses no subgroup operation.
    ballots,
    atomics, ///< Each tile is checked, and ranked again by ballots if the lanes were served out of order.
};

/// The policy of the block primitives in shaders/block/.
struct BlockPolicy {
    explicit BlockPolicy(const PolicyTarget& target);

    Ranking ranking = Ranking::ballots;
    /// The narrowest subgroup that shared memory has room for, or 0 on the portable path.
    std::uint32_t min_width = 0;

    /// Shrinks a radix tile's group until the device allows it, and shared memory holds the counters of all
    /// its subgroups.
    [[nodiscard]] Shape fitted(const Device& device, Shape shape) const;
    /// The shared words in which a radix tile is ranked and exchanged.
    [[nodiscard]] std::uint32_t tile_words(Shape shape) const;
    /// The most shared memory that a kernel with such a tile needs.
    [[nodiscard]] std::uint32_t tile_shared_bytes(Shape shape) const;
    [[nodiscard]] bool tile_fits(const Device& device, Shape shape) const;
};

bool group_fits(const Device& device, Shape shape, std::uint32_t shared_bytes = 0);

/// Returns the shared words that a group-wide scan and a kernel's scalars take. A width of 0 uses no
/// subgroups.
std::uint32_t scan_words(const Device& device, std::uint32_t min_width, std::uint32_t group_size);

/// Whether so many words of shared memory leave room for `scan_words`.
bool group_fits_with_scan(const Device& device, std::uint32_t min_width, Shape shape, std::uint32_t words);

} // namespace glsort::detail
