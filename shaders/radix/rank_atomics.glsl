// Ranking by one atomic a key. The counts are always right and the slots always distinct, but the ranks are
// stable only if the hardware serves lanes in order, which no specification promises. So the kernel checks the
// outcome of every tile, and ranks it again by ballot on a miss.
#include "radix/counters.glsl"

shared bool order_missed;

void rank_optimistically(Digit digit) {
    // The barriers of the scan that follows put this before any report.
    if (seat.thread == 0u) order_missed = false;
    FOR_EACH_HELD(i) slots[i] = atomicAdd(COUNTER(digit_of(keys[i], digit)), 1u << COUNTER_SHIFT);
}

// The same where many keys have one digit value: those are ranked by a vote, and counted once a row.
void rank_crowd_optimistically(Digit digit, uint crowded_value) {
    if (seat.thread == 0u) order_missed = false;
    uint crowd = 0u;
    FOR_EACH_HELD(i) {
        uint value = digit_of(keys[i], digit);
        uvec2 lanes = subgroup_ballot(value == crowded_value);
        slots[i] = (crowd + count_lanes(lanes & subgroup_lanes_below())) << COUNTER_SHIFT;
        crowd += count_lanes(lanes);
        if (value != crowded_value) slots[i] = atomicAdd(COUNTER(value), 1u << COUNTER_SHIFT);
    }
    if (seat.lane == 0u) atomicAdd(COUNTER(crowded_value), crowd << COUNTER_SHIFT);
}

// Whether any invocation in the group saw a miss.
bool any_miss(bool missed) {
    if (missed) order_missed = true;
    barrier(); // Every report is in, and the checks no longer read tile_memory.
    return order_missed;
}

// Whether the staged words ever fall, judging by these bits.
bool staged_words_fall(uint mask) {
    bool falls = false;
    FOR_EACH_HELD(i) {
        bool item_falls = (tile_memory[position_of(i)] & mask) < (staged_before(i) & mask);
        falls = falls || item_falls;
    }
    return any_miss(falls);
}
