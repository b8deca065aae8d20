// Scatters one tile: load, rank, scatter. The scanned counts say where its keys go, so no group waits for another.
//
// Inputs: TILE_COUNTS, with p_has_chunks also CHUNK_COUNTS and SCAN_CHUNK, DIGIT_COUNTS and DIGIT_OFFSETS (scan.comp)
// Shared: tile_memory holds the digit counters, then any tags that check atomic ranks, the keys by slot, and the values.
#include "block/scatter_tile.glsl"

// Returns how many keys with this digit value the earlier tiles hold. It has no branch, so that its loads overlap.
uint count_before(uint tile_index, uint value) {
    bool is_total = SEGMENTED != 0 && tile_index >= tile_count();
    uint counts = mix(p_base_tile_counts + tile_index * RADIX, p_base_digit_counts, is_total);
    uint has_chunk = mix(p_has_chunks, 0u, is_total);
    return AT(temp_words, counts + value) + has_chunk * CHUNK_COUNTS(has_chunk * (tile_index / SCAN_CHUNK) * RADIX + value);
}

// The tile's keys of a digit value go to `base`, plus, in a segment, the sum of `in_segment` over the lesser values.
struct Placement {
    PerDigit base;
    PerDigit in_segment;
};

Placement load_placement(Thread thread, TileRange range) {
    Placement placement = Placement(all_zero(), all_zero());
    for (uint j = 0u; j < OWNED_DIGITS; ++j) {
        uint value = owned_digit(thread, j) % RADIX;
#if SEGMENTED
        // The scan runs on from one segment into the next, so a segment's own counts are differences.
        uint before_segment = count_before(range.first_tile, value);
        placement.in_segment.of[j] = count_before(range.end_tile, value) - before_segment;
        placement.base.of[j] = range.segment_begin + count_before(range.index, value) - before_segment;
#else
        placement.base.of[j] = DIGIT_OFFSETS(value) + count_before(range.index, value);
#endif
    }
    return placement;
}

void set_scatter_offsets(Thread thread, Placement placement, PerDigit starts) {
#if SEGMENTED
    PerDigit lesser = sums_before(thread, placement.in_segment);
#else
    PerDigit lesser = all_zero();
#endif
    if (owns_digits(thread)) {
        for (uint j = 0u; j < OWNED_DIGITS; ++j)
            scatter_offsets[owned_digit(thread, j)] = placement.base.of[j] + lesser.of[j] - p_target_first - starts.of[j];
    }
    barrier(); // Every offset is set before any key reads its own.
}

void scatter_range(TileRange range, Pass pass, bool only_copies) {
    // Segment offsets that fall leave empty tiles in the list.
    if (range.size == 0u) return;

    Thread thread;
    if (only_copies) {
        copy_tile(range, pass);
    } else if (this_thread(thread)) {
        Tile tile = lay_out_tile(thread, range.size);
        Digit digit = digit_of_pass(pass.index);
        Key keys[ITEMS];
        uint values[ITEMS];
        uint ranks[ITEMS];

        // Load. The counts come before the keys, so that nothing waits for them later.
        Placement placement = load_placement(thread, range);
        load_keys(tile, pass.selector, range.first - p_source_first, keys);
        load_values(tile, range, pass, values);

        // Rank, and sort the tile.
        PerDigit counts = rank_keys(thread, tile, pass, keys, digit, ranks);
        PerDigit starts = sort_by_ranks(thread, tile, range, pass, counts, ranks, keys, values, digit);

        // Scatter.
        set_scatter_offsets(thread, placement, starts);
        scatter_to_global(tile, range, pass, keys, digit);
    }
}
