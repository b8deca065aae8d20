// Top-k by radix select: the first elements of the order, without a sort of the rest. After Alabi and others,
// "Fast k-selection algorithms for graphics processing units" (2012).
#pragma once

#include "algorithms/algorithm.hpp"

namespace glsort::detail {

/// The greatest `SortJob::wanted` that it takes.
inline constexpr std::uint32_t most_selected = 4096;

struct RadixSelectPolicy {
    explicit RadixSelectPolicy(const PolicyTarget& target);
    [[nodiscard]] bool fits(const Device& device, const BlockPolicy& /*block*/) const {
        return group_fits(device, tile);
    }

    /// Up to so many elements, a top-k takes the start of a whole sort.
    std::uint32_t above = 1 << 17;
    /// An invocation's items form a block, which later passes load only if its least key may be wanted.
    Shape tile{256, 8};
    /// The most groups of a pass. Each has a histogram of its own to add to the totals.
    std::uint32_t groups = 256;
};

extern const Algorithm& radix_select_algorithm;

} // namespace glsort::detail
