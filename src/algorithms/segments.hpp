// The segmented sort. It lists the segments by length, and sorts short ones by counting, medium ones as a
// single tile, and long ones by reduce-then-scan. Onesweep would need a histogram of every digit for each
// segment, which the bound on scratch rules out.
#pragma once

#include "algorithms/algorithm.hpp"

namespace glsort::detail {

/// The longest segment that counts as short.
inline constexpr std::uint32_t short_segment = 256;

/// Up to this limit, medium segments are not sorted: their first elements are selected.
inline constexpr std::uint32_t most_selected_in_segment = 64;

struct SegmentPolicy {
    explicit SegmentPolicy(const PolicyTarget& target);
    [[nodiscard]] bool fits(const Device& device, const BlockPolicy& block) const {
        return block.tile_fits(device, tile);
    }

    /// A tile has at least 4096 elements, because each long segment may end in one that is almost empty.
    Shape tile{256, 16};
    /// Where most segments are short, so many persistent workgroups a core take the lists of longer ones.
    /// When those lists are empty, that costs less than indirect dispatches.
    std::uint32_t persistent_groups = 0;
};

extern const Algorithm& segments_algorithm;
/// It leaves only the wanted elements at the start of each segment, with their positions as values.
extern const Algorithm& segmented_select_algorithm;

/// One array's part in a top-k by segment.
struct SegmentHeads {
    Range source;
    Range target;
    std::uint32_t element_bits = 32;
    /// Unless this range is empty, the source is not sorted, and this holds each sorted element's position.
    Range positions{};
};

/// After a sort, copies the wanted elements of segment i to the target, from `i * job.wanted` on.
void add_segment_heads(Builder& builder, const SortJob& job, const SegmentHeads& heads, Name stage);

} // namespace glsort::detail
