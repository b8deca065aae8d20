// One stable pass of a radix sort on the CPU, with the same counts for each tile as the GPU makes.
#pragma once

#include "common/cases/workload.hpp"

namespace glsort::tool {

using support::Span;

/// Zeroes the elements that lie in none of the spans, which rise and do not overlap.
void keep_only(const std::vector<Span>& spans, std::uint32_t element_words, support::Words& words);

/// The tiles of one segment are consecutive. Without segments, the array is the only one.
struct Tile {
    Span elements;
    std::uint32_t segment_begin = 0;
};

std::vector<Tile> cut_into_tiles(const std::vector<Span>& segments, std::uint32_t tile_size);

/// Some bits of a key's order-preserving form, which a descending sort inverts.
struct KeyBits {
    KeyType type = KeyType::u32;
    Order order = Order::ascending;
    std::uint64_t mask = 0;
    std::uint32_t shift = 0;

    [[nodiscard]] std::uint64_t of(const support::Words& keys, std::uint64_t index) const;
};

/// A row of 256 counts for each tile.
support::Words count_digits(const support::Words& keys, const std::vector<Tile>& tiles, const KeyBits& digit);
/// The 256 sums down the columns of such rows.
support::Words column_sums(const support::Words& rows);
/// Each number becomes the sum of those above it in its column.
support::Words scan_columns(support::Words rows);

/// Orders each segment by the digit. `values` may be empty. Elements in no tile become zero.
void scatter(support::Words& keys, support::Words& values, const std::vector<Tile>& tiles,
             const KeyBits& digit, const support::Words& counts);

} // namespace glsort::tool
