#pragma once

#include "algorithms/passes.hpp"

namespace glsort::detail {

/// The tiles of long segments, which the GPU lists.
struct TileList {
    /// Three words a tile: its segment's begin and end, and the segment's first tile.
    Range entries;
    std::uint64_t capacity = 0;
    Counter length = Counter::first;
    /// With resident groups, one dispatch runs all passes. They keep step through `progress`, which starts as
    /// zeros.
    Persistence persistence;
    Range progress;
};

/// See shaders/segments/phases.glsl: up to eight passes and a copy, of two phases each.
inline constexpr std::uint32_t progress_words = 1 + 9 * 2 * 2;

struct PassTables {
    PassTables(TableArena& tables, std::uint64_t tiles)
        : digit_counts(tables.take(radix)), digit_offsets(tables.take(radix)),
          tile_rows(tables.take(tiles * radix)),
          chunk_rows(tables.take(divide_up(tiles, scan_chunk) * radix)), has_chunks(tiles > scan_chunk) {}

    Range digit_counts;
    Range digit_offsets;
    /// 256 counts for each tile, and for each `scan_chunk` tiles.
    Range tile_rows;
    Range chunk_rows;
    bool has_chunks;
};

/// Over the listed tiles, or without a list over the whole array.
void add_reduce_then_scan(Builder& builder, const SortJob& job, Shape shape, const PassTables& tables,
                          const std::optional<TileList>& list = {});

} // namespace glsort::detail
