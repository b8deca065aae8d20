#include "trace/models/radix_pass.hpp"

#include "common/cases/key_order.hpp"
#include "common/cases/parallel.hpp"

#include <inspect/stages.hpp>

#include <array>
#include <utility>

namespace glsort::tool {
namespace {

using detail::radix;
using support::Words;

constexpr std::uint64_t tiles_a_piece = 32;

// For each tile and digit, where the first such key goes.
Words first_targets(const std::vector<Tile>& tiles, const Words& counts) {
    Words targets(counts.size());
    for (std::size_t begin = 0, end = 0; begin < tiles.size(); begin = end) {
        std::array<std::uint32_t, radix> next{};
        for (; end < tiles.size() && tiles[end].segment_begin == tiles[begin].segment_begin; ++end) {
            for (std::size_t digit = 0; digit < radix; ++digit)
                next[digit] += counts[end * radix + digit];
        }
        std::uint32_t offset = tiles[begin].segment_begin;
        for (std::uint32_t& total : next)
            offset += std::exchange(total, offset);
        for (std::size_t at = begin * radix; at < end * radix; ++at) {
            targets[at] = next[at % radix];
            next[at % radix] += counts[at];
        }
    }
    return targets;
}

} // namespace

void keep_only(const std::vector<Span>& spans, std::uint32_t element_words, Words& words) {
    const auto at = [&](std::uint64_t element) { return words.data() + element * element_words; };
    std::uint64_t covered = 0;
    for (const Span& span : spans) {
        std::fill(at(covered), at(span.begin), 0U);
        covered = span.end;
    }
    std::fill(at(covered), words.data() + words.size(), 0U);
}

std::vector<Tile> cut_into_tiles(const std::vector<Span>& segments, std::uint32_t tile_size) {
    std::vector<Tile> tiles;
    for (const Span& segment : segments) {
        for (std::uint32_t first = segment.begin; first < segment.end; first += tile_size)
            tiles.push_back({{first, std::min(first + tile_size, segment.end)}, segment.begin});
    }
    return tiles;
}

std::uint64_t KeyBits::of(const Words& keys, std::uint64_t index) const {
    const std::uint64_t ordered =
        support::to_ordered_form(type, support::load_key(keys, index, support::key_words(type)));
    return ((order == Order::descending ? ~ordered : ordered) & mask) >> shift;
}

Words count_digits(const Words& keys, const std::vector<Tile>& tiles, const KeyBits& digit) {
    Words counts(tiles.size() * radix);
    support::parallel_for(tiles.size(), tiles_a_piece, [&](std::uint64_t begin, std::uint64_t end) {
        for (std::uint64_t tile = begin; tile < end; ++tile) {
            for (std::uint64_t i = tiles[tile].elements.begin; i < tiles[tile].elements.end; ++i)
                ++counts[tile * radix + digit.of(keys, i)];
        }
    });
    return counts;
}

Words column_sums(const Words& rows) {
    Words sums(radix);
    for (std::size_t at = 0; at < rows.size(); ++at)
        sums[at % radix] += rows[at];
    return sums;
}

Words scan_columns(Words rows) {
    std::array<std::uint32_t, radix> sums{};
    for (std::size_t at = 0; at < rows.size(); ++at)
        sums[at % radix] += std::exchange(rows[at], sums[at % radix]);
    return rows;
}

void scatter(Words& keys, Words& values, const std::vector<Tile>& tiles, const KeyBits& digit,
             const Words& counts) {
    const std::uint32_t words = support::key_words(digit.type);
    Words targets = first_targets(tiles, counts);
    Words new_keys(keys.size());
    Words new_values(values.size());
    support::parallel_for(tiles.size(), tiles_a_piece, [&](std::uint64_t begin, std::uint64_t end) {
        for (std::uint64_t tile = begin; tile < end; ++tile) {
            for (std::uint64_t i = tiles[tile].elements.begin; i < tiles[tile].elements.end; ++i) {
                const std::uint64_t target = targets[tile * radix + digit.of(keys, i)]++;
                support::store_key(new_keys, target, words, support::load_key(keys, i, words));
                if (!values.empty()) new_values[target] = values[i];
            }
        }
    });
    keys = std::move(new_keys);
    values = std::move(new_values);
}

} // namespace glsort::tool
