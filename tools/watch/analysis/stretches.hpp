// Sets of bytes.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace glsort::watch {

/// The bytes [begin, end).
struct Stretch {
    std::uint64_t begin = 0;
    std::uint64_t end = 0;
    /// The position in the source that touched them, or 0.
    std::uint32_t position = 0;
};

/// Rising, and apart from each other.
using Stretches = std::vector<Stretch>;

/// More bytes than any buffer has, with room to add an offset.
inline constexpr std::uint64_t to_the_end = std::uint64_t{1} << 62;
/// A set that is kept between dispatches loses the stretches after so many, which bounds its memory.
inline constexpr std::size_t most_kept_stretches = 1 << 17;

/// The first overlap, once with the position of each side.
std::optional<std::pair<Stretch, Stretch>> first_overlap(const Stretches& left, const Stretches& right);
Stretches without(const Stretches& stretches, const Stretches& holes);
bool contains(const Stretches& stretches, std::uint64_t byte);

} // namespace glsort::watch
