// One onesweep pass over the tiles that a group takes: load, rank, look back, scatter.
//
// Shared memory, for each tile:
//                     tile_memory                                 scatter_offsets
//     rank            the subgroups' digit counters               -
//     sort the tile   the keys by slot, and then the values       -
//     look back       the values                                  an earlier tile's counts, only in the fallback
//     scatter         the values                                  each digit value's offset in the target
// With RANKS_BY_ATOMICS, the tags that check the ranks usually pass through tile_memory before the keys.

// Persistent groups take large arrays, in which nearly all tiles are full unless keys are dropped.
#if PREFETCH && !defined(DROPS_KEYS)
#define FULL_TILES_STORE_ALL
#endif
#include "onesweep/drop_keys.glsl"
#include "onesweep/lookback.glsl"
#include "onesweep/tile_order.glsl"

shared uint lookback_gave_up;

// This is what a tile knows of each digit value before it looks back.
struct TileDigits {
    PerDigit offsets; // Where the value's keys begin in the whole result.
    PerDigit counts;  // How many of them the tile has.
    PerDigit starts;  // Their first slot in the sorted tile.
};

void publish_counts(Thread thread, uint parity, TileRange range, PerDigit counts) {
    // The barriers of the scan that follows put this before the look-back's end.
    if (thread.index == 0u) lookback_gave_up = 0u;
    if (owns_digits(thread)) {
        for (uint j = 0u; j < OWNED_DIGITS; ++j) publish_status(parity, range.index, owned_digit(thread, j), counts.of[j]);
    }
#if PREFETCH
    if (is_persistent()) request_tile(divide_up(range.array_end, TILE_SIZE));
#endif
}

// Publishes the inclusive count of an owned digit value, and works out where its keys go.
void set_scatter_offset(Thread thread, uint parity, TileRange range, TileDigits digits, uint j, uint in_earlier_tiles) {
    publish_status(parity, range.index, owned_digit(thread, j), STATUS_INCLUSIVE | (in_earlier_tiles + digits.counts.of[j]));
    scatter_offsets[owned_digit(thread, j)] = digits.offsets.of[j] + in_earlier_tiles - p_target_first - digits.starts.of[j];
}

// Only the owners of digits take part, so the other threads go on at once.
void look_back(Thread thread, uint parity, TileRange range, TileDigits digits) {
    if (owns_digits(thread)) {
        for (uint j = 0u; j < OWNED_DIGITS; ++j) {
            uint sum;
            if (wait_for_earlier_tiles(parity, range.index, owned_digit(thread, j), sum))
                set_scatter_offset(thread, parity, range, digits, j, sum);
            else
                atomicOr(lookback_gave_up, 1u);
        }
    }
}

void finish_look_back(Thread thread, uint parity, TileRange range, TileDigits digits, Pass pass, Digit digit) {
    barrier(); // Every offset is set, or the whole group knows that a thread gave up.
    if (lookback_gave_up != 0u) {
        PerDigit sums = count_earlier_tiles(thread, parity, range.index, pass, digit);
        if (owns_digits(thread)) {
            for (uint j = 0u; j < OWNED_DIGITS; ++j) set_scatter_offset(thread, parity, range, digits, j, sums.of[j]);
        }
        barrier(); // Every offset is set before any key reads its own.
    }
}

void scatter_tiles(Thread thread, uint parity, Pass pass, PerDigit offsets, uint tiles) {
    TileDigits digits;
    digits.offsets = offsets;
    uint index = claim_tile(tiles);
    if (index >= tiles) return;
    TileRange next = tile_at(index);
    Tile tile = lay_out_tile(thread, next.size);
    Key next_keys[ITEMS];
    fetch_keys(tile, pass.selector, next.first - p_source_first, next.size, next_keys);

    bool has_next = false;
    do {
        // Load. The loads of the keys have already been started.
        TileRange range = next;
        tile.size = range.size;
        Key keys[ITEMS] = next_keys;
        uint values[ITEMS];
        uint ranks[ITEMS];
        transform_and_pad(tile, keys);
        Digit digit = digit_of_pass(pass.index);

        // Rank. The counts are published first, so that later tiles need not wait while this one is sorted.
#ifdef DROPS_KEYS
        load_values(tile, range, pass, values);
        range.size = drop_keys(thread, tile, keys, values);
        PerDigit counts = rank_keys(thread, tile, pass, keys, digit, ranks);
        digits.counts = without_padding(thread, counts, range.size, digit);
        publish_counts(thread, parity, range, digits.counts);
#else
        PerDigit counts = digits.counts = rank_keys(thread, tile, pass, keys, digit, ranks);
        publish_counts(thread, parity, range, digits.counts);
        // The values load now, since most threads idle through the scan that follows.
        load_values(tile, range, pass, values);
#endif
        digits.starts = sort_by_ranks(thread, tile, range, pass, counts, ranks, keys, values, digit);

        // Look back, to learn how many keys of each digit value the earlier tiles hold.
        // The next tile's loads start before this tile's stores, which would hold them up. With keys of one word they
        // start even before the look-back ends. Wider keys would then spill registers.
        const bool fetches_early = KEY_WORDS == 1;
        look_back(thread, parity, range, digits);
        if (!fetches_early) finish_look_back(thread, parity, range, digits, pass, digit);
#if PREFETCH
        index = requested_tile();
        has_next = is_persistent() && index < tiles;
        next = TileRange(index, index * TILE_SIZE, min(range.array_end - index * TILE_SIZE, TILE_SIZE), range.array_end);
        if (has_next) fetch_keys(tile, pass.selector, next.first, next.size, next_keys);
        else FOR_EACH_ITEM(i) next_keys[i] = Key(0u);
#endif
        if (fetches_early) finish_look_back(thread, parity, range, digits, pass, digit);

        // Scatter.
        scatter_to_global(tile, range, pass, keys, digit);
#if PREFETCH && HAS_VALUES
        // Keys alone need no barrier here, since they have left tile_memory before that of the look-back.
        barrier(); // The values have left tile_memory before the next tile's counters are cleared.
#endif
    } while (has_next);
}
