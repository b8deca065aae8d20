// Sorts a tile with every radix pass in shared memory. The whole group calls this.
#include "block/rank.glsl"

void sort_by_digit(Thread thread, inout Tile tile, Digit digit, bool optimistic, inout Key keys[ITEMS], inout uint riders[ITEMS]) {
    renew(tile);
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
    exchange_words(tile, slots, riders);
#endif
    barrier(); // The exchange is read before its memory is used again.
}

// With HAS_VALUES, one rider moves with each key. The caller must check an optimistic sort.
void sort_by_all_digits(Thread thread, inout Tile tile, bool optimistic, inout Key keys[ITEMS], inout uint riders[ITEMS]) {
    // The test comes last, because softpipe runs the barriers of a loop's body once more after a break.
    uint pass = 0u;
    do sort_by_digit(thread, tile, digit_of_pass(pass), optimistic, keys, riders);
    while (++pass < pass_count());
}
