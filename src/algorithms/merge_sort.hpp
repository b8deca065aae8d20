// The merge sort, for records with a comparator. It sorts each tile, then merges runs of doubling length.
// Each pass first finds where its output tiles split their two runs: Green, McColl and Bader, "GPU merge
// path: a GPU merging algorithm" (2012). It is the only algorithm for its job, and the same on every path.
#pragma once

#include "algorithms/algorithm.hpp"

namespace glsort::detail {

inline constexpr std::uint32_t max_merge_passes = 32;

struct MergeSortPolicy {
    explicit MergeSortPolicy(const PolicyTarget& target);
    [[nodiscard]] bool fits(const Device& device, const BlockPolicy& block) const;

    /// These are for items of up to 8 and of up to 16 bytes.
    Shape tile{256, 7};
    Shape wide_tile{256, 7};
    /// The persistent workgroups for each core. With 0, each tile gets a group.
    std::uint32_t persistent_merges = 0;
};

/// The merge sort takes its policy from this format's tuning.
inline constexpr ElementFormat merge_format{2, false};

struct MergeJob {
    std::uint64_t comparator = 0;
    std::uint32_t record_words = 0;
    /// The items that move are the records' indices, which start as their positions, and not the records.
    bool by_index = false;

    Range records;
    /// The items end in the target, which is `records` unless they are indices.
    Range target;
    Range alternate;
    std::array<Range, 2> user_buffers;

    [[nodiscard]] std::uint32_t item_words() const { return by_index ? 1 : record_words; }
};

/// So many records need no merge pass.
std::uint32_t merge_tile(const Platform& platform, const MergeJob& job);
std::uint64_t temp_storage_bytes(const Platform& platform, const MergeJob& job, std::uint64_t count);
void add_boundaries(const Platform& platform, const MergeJob& job, Counts& counts);
/// The job has at least one record. A count on the GPU has been taken.
void add_sort(Builder& builder, const MergeJob& job);

} // namespace glsort::detail
