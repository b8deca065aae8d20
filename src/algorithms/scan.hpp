// Exclusive prefix sums. By reduce-then-scan, one dispatch adds up each span, and a second scans each span
// from the sum of those before it. Where the policy allows it, a chained scan does both in one dispatch.
#pragma once

#include "algorithms/algorithm.hpp"

namespace glsort::detail {

struct ScanPolicy {
    explicit ScanPolicy(const PolicyTarget& target);
    [[nodiscard]] bool fits(const Device& device, const BlockPolicy& /*block*/) const {
        return group_fits(device, chained_tile);
    }

    bool is_chained = false;
    Shape chained_tile{256, 16};
};

/// The dispatches of a kernel that scans in a single pass, with shaders/scan/tile_sums.glsl.
struct ChainedScan {
    /// Returns nothing where the policy or the device rules a chained scan out. A tile has the same number of
    /// words whatever the element's size.
    static std::optional<ChainedScan> on(const Platform& platform, std::uint32_t element_words = 1);
    /// Adds one dispatch for each window. The step must have `shape`, and `sums` a word for each window.
    void add(Builder& builder, Step step, const Range& sums, const BindWindow& bind_window = {}) const;

    Shape shape;
    /// One dispatch takes at most this many elements.
    std::uint64_t window = 0;
};

struct ScanJob {
    Range source;
    /// It may be the source.
    Range target;
    /// Unless this range is empty, it receives the sum of all elements.
    Range total;
    /// This is `scan_storage_bytes` of scratch.
    Range sums;
    /// This is off once the chained scan has failed on the driver.
    bool may_chain = true;
};

std::uint64_t scan_storage_bytes(std::uint64_t count);
std::uint32_t scan_tile(const Platform& platform);
void add_scan_boundaries(const Platform& platform, Counts& counts);
void add_scan(Builder& builder, const ScanJob& job);

} // namespace glsort::detail
