// One group runs every radix pass of a small array in shared memory.
#pragma once

#include "algorithms/algorithm.hpp"

namespace glsort::detail {

struct SingleTilePolicy {
    explicit SingleTilePolicy(const PolicyTarget& target);
    [[nodiscard]] bool fits(const Device& device, const BlockPolicy& block) const {
        return block.tile_fits(device, shape);
    }

    /// Its tile is a power of two.
    Shape shape{256, 16};
};

extern const Algorithm& single_tile_algorithm;

/// A step that sorts one tile of the job's source in each group. The caller says which tiles.
Step tile_sort_step(const Builder& builder, const SortJob& job, Shape shape, Name stage,
                    const Arrays& target);

/// Sorts each tile of the policy's shape on its own.
void add_tile_sorts(Builder& builder, const SortJob& job, const Arrays& target);

} // namespace glsort::detail
