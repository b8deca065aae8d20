// Ranking by one atomic a key. The counts are always right and the slots always distinct, but the ranks are
// stable only if the hardware serves lanes in order, which no specification promises. So the kernel checks the
// outcome of every tile, and ranks it again by ballot on a miss.
#include "block/counters.glsl"

shared uint order_missed;

void rank_optimistically(Thread thread, Tile tile, Key keys[ITEMS], Digit digit, out uint ranks[ITEMS]) {
    // The barriers of the scan that follows put this before any report.
    if (thread.index == 0u) order_missed = 0u;
    FOR_EACH_HELD(i, tile) ranks[i] = atomicAdd(COUNTER(thread, digit_of(keys[i], digit)), 1u << counter_shift(thread));
}

// The same where many keys have one digit value: those are ranked by a vote, and counted once a row.
void rank_dominant_digit_optimistically(Thread thread, Tile tile, Key keys[ITEMS], Digit digit, uint dominant_digit, out uint ranks[ITEMS]) {
    if (thread.index == 0u) order_missed = 0u;
    uint crowd = 0u;
    FOR_EACH_HELD(i, tile) {
        uint value = digit_of(keys[i], digit);
        uvec2 lanes = subgroup_ballot(value == dominant_digit);
        ranks[i] = (crowd + count_lanes(lanes & subgroup_lanes_below())) << counter_shift(thread);
        crowd += count_lanes(lanes);
        if (value != dominant_digit) ranks[i] = atomicAdd(COUNTER(thread, value), 1u << counter_shift(thread));
    }
    if (thread.lane == 0u) atomicAdd(COUNTER(thread, dominant_digit), crowd << counter_shift(thread));
}

// Whether any invocation in the group saw a miss.
bool any_miss(bool missed) {
    if (missed) atomicOr(order_missed, 1u);
    barrier(); // Every report is in, and the checks no longer read tile_memory.
    return order_missed != 0u;
}

// Whether the staged words ever fall, judging by these bits.
bool staged_words_fall(Tile tile, uint mask) {
    bool falls = false;
    FOR_EACH_HELD(i, tile) {
        bool item_falls = (staged_word(tile, i) & mask) < (staged_before(tile, i) & mask);
        falls = falls || item_falls;
    }
    return any_miss(falls);
}
