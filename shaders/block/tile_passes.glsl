// Sorts a tile with every radix pass in shared memory. The whole group calls this.
#include "block/rank.glsl"

void sort_by_digit(Seat seat, inout Tile tile, Digit digit, bool optimistic, inout Key keys[ITEMS], inout uint riders[ITEMS]) {
    renew(tile);
    uint ranks[ITEMS];
    clear_counters(seat);
#if RANKS_BY_ATOMICS
    if (optimistic) rank_optimistically(seat, tile, keys, digit, ranks);
    else
#endif
        rank_safely(seat, tile, keys, digit, ranks);
    scan_counters(seat, total_digits(seat));
    uint slots[ITEMS];
    find_slots(seat, tile, keys, ranks, digit, slots);
    exchange_keys(tile, slots, keys);
#if HAS_VALUES
    exchange_words(tile, slots, riders);
#endif
    barrier(); // The exchange is read before its memory is used again.
}

// With HAS_VALUES, one rider moves with each key. The caller must check an optimistic sort.
void sort_by_all_digits(Seat seat, inout Tile tile, bool optimistic, inout Key keys[ITEMS], inout uint riders[ITEMS]) {
    // The test comes last, because softpipe runs the barriers of a loop's body once more after a break.
    uint pass = 0u;
    do sort_by_digit(seat, tile, digit_of_pass(pass), optimistic, keys, riders);
    while (++pass < pass_count());
}
