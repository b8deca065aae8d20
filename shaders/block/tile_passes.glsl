// Sorts one tile by all its digits in shared memory, like CUB's BlockRadixSort. The whole group calls it.
#include "block/rank.glsl"

void sort_by_digit(Thread thread, inout Tile tile, Digit digit, bool optimistic, inout Key keys[ITEMS], inout uint values[ITEMS]) {
    make_opaque(tile);
    uint ranks[ITEMS];
    clear_counters(thread);
#if RANKS_BY_ATOMICS
    if (optimistic) rank_optimistically(thread, tile, keys, digit, ranks);
    else
#endif
        rank_safely(thread, tile, keys, digit, ranks);
    scan_counters(thread, total_digits(thread));
    uint slots[ITEMS];
    find_slots(thread, tile, keys, ranks, digit, slots);
    exchange_keys(tile, slots, keys);
#if HAS_VALUES
    exchange_words(tile, slots, values);
#endif
    barrier(); // The exchange is read before its memory is used again.
}

// The values move only with HAS_VALUES. The caller must check the result of an optimistic sort.
void sort_by_all_digits(Thread thread, inout Tile tile, bool optimistic, inout Key keys[ITEMS], inout uint values[ITEMS]) {
    // The test comes last, because softpipe runs the barriers of a loop's body once more after a break.
    uint pass = 0u;
    do sort_by_digit(thread, tile, digit_of_pass(pass), optimistic, keys, values);
    while (++pass < pass_count());
}
