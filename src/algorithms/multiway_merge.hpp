// Sorts tiles, and merges them a few at a time by ranking each element in the other runs, as in Hagerup and
// Rüb, "Optimal merging and sorting on the EREW PRAM" (1989).
#pragma once

#include "algorithms/algorithm.hpp"

namespace glsort::detail {

struct MultiwayMergePolicy {
    explicit MultiwayMergePolicy(const PolicyTarget& target)
        : limit(target.is(Vendor::nvidia) ? 1 << 18 : 1 << 14) {}

    /// The most elements that it takes.
    std::uint32_t limit;
};

extern const Algorithm& multiway_merge_algorithm;

} // namespace glsort::detail
