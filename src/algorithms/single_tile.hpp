#pragma once

#include "algorithms/elements.hpp"

namespace glsort::detail {

/// A step that sorts one tile in each group, from the job's source. The caller says which tiles.
Step tile_sort_step(const Builder& builder, const SortJob& job, Shape shape, Name stage,
                    const Arrays& target);

/// Sorts each tile of the tuning's shape on its own.
void add_tile_sorts(Builder& builder, const SortJob& job, const Arrays& target);

} // namespace glsort::detail
