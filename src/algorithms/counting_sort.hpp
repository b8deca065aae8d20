// A counting sort of whole 8- and 16-bit keys, whose histogram alone gives the sorted keys. Their positions
// take a onesweep pass for each byte, in which an element is a single word.
#pragma once

#include "algorithms/algorithm.hpp"

namespace glsort::detail {

struct CountingSortPolicy {
    explicit CountingSortPolicy(const PolicyTarget& target);
    [[nodiscard]] bool fits(const Device& device, const BlockPolicy& /*block*/) const {
        return group_fits(device, count, 4 * slice + 4);
    }

    /// Up to so many keys, it is faster to widen them for another algorithm.
    std::uint32_t above = 1 << 15;
    /// The histogram's items are words of packed keys.
    Shape count{256, 8};
    /// The number of key values that one group has counters for, and the number of groups to aim for.
    std::uint32_t slice = 7424;
    std::uint32_t groups = 256;
};

/// A target without keys gets only the positions.
extern const Algorithm& counting_sort_algorithm;

} // namespace glsort::detail
