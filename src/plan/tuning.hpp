// Tile shapes and methods, by device. No tuning changes a result.
#pragma once

#include "plan/device.hpp"
#include "plan/kernel.hpp"

#include <glsort/glsort.hpp>

#include <functional>

namespace glsort::detail {

inline constexpr std::uint32_t partition_group_size = 32;

/// "Resident" counts are groups for each core. Such groups take tile after tile, and load the next while they
/// work on one. 0 gives each tile a group of its own.
struct Tuning {
    Ranking ranking = Ranking::ballots;

    /// Sorts up to one such tile, a power of two, in a single dispatch.
    Shape single{256, 16};
    /// Up to this many elements, such tiles are sorted and then merged.
    std::uint32_t merge_limit = 1 << 14;
    /// Up to `small_limit` elements, smaller tiles keep more of the GPU busy.
    Shape small_tile{256, 16};
    std::uint32_t small_limit = 0;
    /// At least 4096 elements, or the table of tiles for 2^28 keys outgrows the least binding.
    Shape tile{256, 16};
    /// At least 4096 elements, because each long segment may end in a tile that is almost empty.
    Shape segment_tile{256, 16};

    /// Onesweep's histogram, and the number of groups that it aims for.
    Shape histogram{256, 8};
    std::uint32_t histogram_groups = 256;
    std::uint32_t lookback_batch = 4;
    /// Fruitless looks at an earlier tile before a group counts that tile itself.
    std::uint32_t patience = 256;
    /// Draw tile numbers from a counter, on devices that may not start groups in order.
    bool tickets = true;
    std::uint32_t resident_scatters = 0;
    /// 0 turns onesweep's finish off. Its tile has at most 8192 elements.
    std::uint32_t resident_finishes = 0;
    Shape finish{256, 8};

    /// Tiles of the comparator sort, for items of up to 8 and up to 16 bytes. The numbers of items are odd.
    Shape merge{256, 7};
    Shape wide_merge{256, 7};
    std::uint32_t resident_merges = 0;

    // The rest follows from the device.
    std::uint32_t min_width = 0;
    /// Subgroups are never wider either, so positions are constants.
    bool fixed_width = false;
    /// The kernel that sorts a whole tile ranks by barriers on every path.
    bool tile_sort_by_barriers = false;
};

/// What a radix pass moves for each element.
struct ElementFormat {
    std::uint32_t key_words = 1;
    bool has_values = false;
};

using TuningEditor = std::function<void(Path, ElementFormat, Tuning&)>;

Tuning tuning_for(const Device& device, Path path, ElementFormat format);

/// Whether every shape is within the device's limits.
bool fits(const Tuning& tuning, const Device& device);

/// Shared memory that a radix tile of this shape needs, at most.
std::uint32_t tile_shared_bytes(const Tuning& tuning, Shape shape);

} // namespace glsort::detail
