// Tile shapes and methods, by device. No tuning changes a result.
#pragma once

#include "plan/device.hpp"
#include "plan/kernel.hpp"

#include <glsort/glsort.hpp>

#include <functional>

namespace glsort::detail {

struct Tuning {
    Ranking ranking = Ranking::ballots;
    /// Sorts up to one such tile in a single dispatch.
    Shape single{256, 16};
    /// Up to `small_limit` elements, smaller tiles keep more of the GPU busy.
    Shape small_tile{256, 16};
    std::uint32_t small_limit = 0;
    /// At least 2048 elements, or the table of tiles outgrows the bound on scratch.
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
    /// A onesweep pass ranks by ballot if one digit value has more than this many 256ths of the keys.
    std::uint32_t crowded_share = 64;

    std::uint32_t min_width = 0;
};

/// What a radix pass moves for each element.
struct ElementFormat {
    std::uint32_t key_words = 1;
    bool has_values = false;
};

using TuningEditor = std::function<void(Path, ElementFormat, Tuning&)>;

Tuning tuning_for(const Device& device, Path path, ElementFormat format);

/// The tile of the merge sort, for items of this many words. The number of items is odd.
Shape merge_shape(const Device& device, std::uint32_t item_words, bool by_index);

/// Shared memory that a radix tile of this shape needs, at most.
std::uint32_t tile_shared_bytes(const Tuning& tuning, Shape shape);

} // namespace glsort::detail
