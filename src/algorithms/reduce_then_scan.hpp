// Reduce-then-scan: radix passes of three stages each, which are a histogram of every tile, a scan of those
// histograms, and a scatter. No group waits for another. Satish, Harris and Garland, "Designing efficient
// sorting algorithms for manycore GPUs" (2009).
#pragma once

#include "algorithms/elements.hpp"

namespace glsort::detail {

extern const Algorithm& small_reduce_then_scan_algorithm;
extern const Algorithm& reduce_then_scan_algorithm;

/// The tiles of long segments, which the GPU lists.
struct TileList {
    /// A tile has three words: its segment's begin and end, and the segment's first tile.
    Range entries;
    std::uint64_t capacity = 0;
    Counter length = Counter::first;
    /// With persistent workgroups, one dispatch runs all passes. They keep step through `progress`, which
    /// starts as zeros.
    Persistence persistence;
    Range progress;
};

/// See shaders/segments/phases.glsl: up to eight passes and a copy, of two phases each.
inline constexpr std::uint32_t progress_words = 1 + 9 * 2 * 2;

struct PassStorage {
    PassStorage(TempArena& temp, std::uint64_t tiles)
        : digit_counts(temp.take(radix)), digit_offsets(temp.take(radix)),
          tile_counts(temp.take(tiles * radix)),
          chunk_counts(temp.take(divide_up(tiles, scan_chunk) * radix)), has_chunks(tiles > scan_chunk) {}

    Range digit_counts;
    Range digit_offsets;
    /// These hold a histogram of 256 counts for each tile, and for each chunk of `scan_chunk` tiles.
    Range tile_counts;
    Range chunk_counts;
    bool has_chunks;
};

/// Sorts the listed tiles within their segments, or without a list the whole array.
void add_reduce_then_scan(Builder& builder, const SortJob& job, Shape shape, const PassStorage& temp,
                          const std::optional<TileList>& list = {});

} // namespace glsort::detail
