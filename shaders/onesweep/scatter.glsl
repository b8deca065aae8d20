// One pass over the tiles that a group takes. Each tile learns where its runs go from the tiles before it.
#include "onesweep/lookback.glsl"
#include "onesweep/tile_order.glsl"

shared uint lookback_gave_up;

// What a tile knows of each digit value before it looks back.
struct Runs {
    // Where the value's keys begin in the whole array, how many the tile has, and their first slot in it.
    PerDigit offsets;
    PerDigit counts;
    PerDigit starts;
};

void announce_counts(Thread thread, uint parity, TileRange range, PerDigit counts) {
    // The barriers of the scan that follows put this before the look-back's end.
    if (thread.index == 0u) lookback_gave_up = 0u;
    if (owns_digits(thread)) {
        for (uint j = 0u; j < OWNED_DIGITS; ++j) publish_status(parity, range.index, owned_digit(thread, j), counts.of[j]);
    }
#if PREFETCH
    if (is_persistent()) request_tile(divide_up(range.array_end, TILE_SIZE));
#endif
}

void place_run(Thread thread, uint parity, TileRange range, Runs runs, uint j, uint in_earlier_tiles) {
    publish_status(parity, range.index, owned_digit(thread, j), STATUS_INCLUSIVE | (in_earlier_tiles + runs.counts.of[j]));
    scatter_offsets[owned_digit(thread, j)] = runs.offsets.of[j] + in_earlier_tiles - p_target_first - runs.starts.of[j];
}

void place_runs(Thread thread, uint parity, TileRange range, Runs runs, Pass pass, Digit digit) {
    if (owns_digits(thread)) {
        for (uint j = 0u; j < OWNED_DIGITS; ++j) {
            uint sum;
            if (wait_for_earlier_tiles(parity, range.index, owned_digit(thread, j), sum)) place_run(thread, parity, range, runs, j, sum);
            else atomicOr(lookback_gave_up, 1u);
        }
    }
    barrier(); // Every digit is placed, or the whole group knows that one is not.
    if (lookback_gave_up != 0u) {
        PerDigit sums = count_earlier_tiles(thread, parity, range.index, pass, digit);
        if (owns_digits(thread)) {
            for (uint j = 0u; j < OWNED_DIGITS; ++j) place_run(thread, parity, range, runs, j, sums.of[j]);
        }
        barrier(); // Every digit is placed before any key looks its place up.
    }
}

void scatter_tiles(Thread thread, uint parity, Pass pass, PerDigit offsets, uint tiles) {
    Runs runs;
    runs.offsets = offsets;
    uint index = claim_tile(tiles);
    if (index >= tiles) return;
    TileRange next = tile_at(index);
    Tile tile = lay_out_tile(thread, next.size);
    Key next_keys[ITEMS];
    fetch_keys(tile, pass.selector, next.first - p_source_first, next.size, next_keys);

    bool has_next = false;
    do {
        TileRange range = next;
        tile.size = range.size;
        Key keys[ITEMS] = next_keys;
        uint values[ITEMS];
        uint ranks[ITEMS];
        transform_and_pad(tile, keys);
        Digit digit = digit_of_pass(pass.index);
        load_values(tile, range, pass, values);
        runs.counts = rank_keys(thread, tile, pass, keys, digit, ranks);
        announce_counts(thread, parity, range, runs.counts);
        runs.starts = sort_by_ranks(thread, tile, range, pass, runs.counts, ranks, keys, values, digit);
        place_runs(thread, parity, range, runs, pass, digit);
#if PREFETCH
        index = requested_tile();
        has_next = is_persistent() && index < tiles;
        next = TileRange(index, index * TILE_SIZE, min(range.array_end - index * TILE_SIZE, TILE_SIZE), range.array_end);
        // Before the stores, which would hold the loads up.
        if (has_next) fetch_keys(tile, pass.selector, next.first, next.size, next_keys);
        else FOR_EACH_ITEM(i) next_keys[i] = Key(0u);
#endif
        scatter_to_global(tile, range, pass, keys, digit);
#if PREFETCH
        barrier(); // The tile has left shared memory before the next one's counters are cleared.
#endif
    } while (has_next);
}
