// The one place that decides which algorithm sorts a job.
#pragma once

#include "algorithms/tuning.hpp"

namespace glsort::detail {

/// Every algorithm, in the order of preference.
const Algorithms& all_algorithms();

/// Returns the first algorithm that takes so many elements of this job and is not excluded, or null.
const Algorithm* choose_algorithm(const Platform& platform, const SortJob& job, std::uint64_t count);

/// A job with stored keys always gets an algorithm. If all are excluded, this returns the first of them, and
/// the engine then reports its failure.
const Algorithm& algorithm_for_stored_keys(const Platform& platform, SortJob job, std::uint64_t count);

/// Numbers of bits to sort that between them select every algorithm: all, most, and three digits to one.
inline std::array<std::uint32_t, 5> typical_bit_counts(const KeyOrder& key) {
    const std::uint32_t all = key.traits().bits;
    return {all, all - 1, std::min(all, 3 * digit_bits), std::min(all, 2 * digit_bits), digit_bits};
}

/// The temporary storage that serves such a job at any bit range, and at any count up to this one.
std::uint64_t temp_storage_bytes(const Platform& platform, SortJob job, std::uint64_t count);

/// The greatest count up to this one at which the whole input is sorted, and not only its top k.
std::uint64_t most_sorted_whole(const Platform& platform, const SortJob& job, std::uint64_t count);

/// Adds the counts at which the choice changes, and each algorithm's own boundaries where it is the choice.
void add_boundaries(const Platform& platform, const SortJob& job, Counts& counts);

void add_sort(Builder& builder, const SortJob& job, const Algorithm& algorithm);

} // namespace glsort::detail
