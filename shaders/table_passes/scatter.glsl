// Scatters one tile. The scanned table places each run.
#include "block/scatter_tile.glsl"

// How many keys with each digit value the tiles before `tile_index` hold.
PerDigit counts_before(Seat seat, uint tile_index) {
    PerDigit counts = all_zero();
    if (!owns_digits(seat)) return counts;
    for (uint j = 0u; j < OWNED_DIGITS; ++j) {
        uint value = owned_digit(seat, j);
        if (SEGMENTED != 0 && tile_index >= tile_count()) {
            counts.of[j] = DIGIT_COUNTS(value);
        } else {
            counts.of[j] = TILE_ROWS(tile_index * RADIX + value);
            if (p_has_chunks != 0u) counts.of[j] += CHUNK_ROWS(tile_index / SCAN_CHUNK * RADIX + value);
        }
    }
    return counts;
}

// What counts_before must be added to, for the position of a run in the whole array.
PerDigit digit_offsets(Seat seat, TileRange range) {
#if SEGMENTED
    // The table runs on from one segment into the next, so a segment's own counts are differences.
    PerDigit before_segment = counts_before(seat, range.first_tile);
    PerDigit in_segment = counts_before(seat, range.end_tile);
    for (uint j = 0u; j < OWNED_DIGITS; ++j) in_segment.of[j] -= before_segment.of[j];
    PerDigit offsets = sums_before(seat, in_segment);
    for (uint j = 0u; j < OWNED_DIGITS; ++j) offsets.of[j] += range.segment_begin - before_segment.of[j];
#else
    PerDigit offsets = all_zero();
    if (owns_digits(seat)) {
        for (uint j = 0u; j < OWNED_DIGITS; ++j) offsets.of[j] = DIGIT_OFFSETS(owned_digit(seat, j));
    }
#endif
    return offsets;
}

void place_runs(Seat seat, TileRange range, PerDigit starts) {
    PerDigit offsets = digit_offsets(seat, range);
    PerDigit earlier = counts_before(seat, range.index);
    if (owns_digits(seat)) {
        for (uint j = 0u; j < OWNED_DIGITS; ++j)
            slot_to_target[owned_digit(seat, j)] = offsets.of[j] + earlier.of[j] - p_target_first - starts.of[j];
    }
    barrier(); // Every digit is placed before any key looks its place up.
}

void scatter_range(TileRange range, Pass pass, bool only_copies) {
    // Falling offsets leave empty tiles in the list.
    if (range.size == 0u) return;

    Seat seat;
    if (only_copies) {
        copy_tile(range, pass);
    } else if (take_seat(seat)) {
        Tile tile = lay_out_tile(seat, range.size);
        Digit digit = digit_of_pass(pass.index);
        Key keys[ITEMS];
        uint values[ITEMS];
        uint ranks[ITEMS];
        load_keys(tile, pass.read_side, range.first - p_source_first, keys);
        load_values(tile, range, pass, values);
        PerDigit counts = count_digits(seat, tile, pass, keys, digit, ranks);
        PerDigit starts = sort_by_ranks(seat, tile, range, pass, counts, ranks, keys, values, digit);
        place_runs(seat, range, starts);
        write_runs(tile, range, pass, keys, digit);
    }
}
