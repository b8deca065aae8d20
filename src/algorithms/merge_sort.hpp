// The one way to sort with a comparator. It is the same on every path, so it is in no list.
#pragma once

#include "algorithms/algorithm.hpp"

namespace glsort::detail {

inline constexpr std::uint32_t max_merge_passes = 32;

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
std::uint64_t state_bytes(const Platform& platform, const MergeJob& job, std::uint64_t count);
void add_boundaries(const Platform& platform, const MergeJob& job, Counts& counts);
/// The job has at least one record. A count on the GPU has been taken.
void add_sort(Builder& builder, const MergeJob& job);

} // namespace glsort::detail
