// Ranking by one atomic a key. The counts are always right and the slots always distinct, but the ranks are
// stable only if the hardware serves lanes in order, which no specification promises. So the kernel checks the
// outcome of every tile, and ranks it again by ballot on a miss.
#include "radix/counters.glsl"

shared bool order_missed;

void rank_optimistically(Digit digit) {
    // The barriers of the scan that follows put this before any report.
    if (seat.thread == 0u) order_missed = false;
    FOR_EACH_HELD(i) slots[i] = own_count(atomicAdd(COUNTER(digit_of(keys[i], digit)), 1u << COUNTER_SHIFT));
}

// Whether any invocation in the group saw a miss.
bool any_miss(bool missed) {
    if (missed) order_missed = true;
    barrier(); // Every report is in, and the checks no longer read tile_memory.
    return order_missed;
}

// Whether the staged words ever fall, once their top `ignored_bits` are dropped.
bool staged_words_fall(uint ignored_bits) {
    // An odd stretch puts neighbouring lanes in different banks.
    const uint stretch = uint(ITEMS) | 1u;
    uint last = tile_length - 1u;
    uint previous = tile_memory[min(seat.thread * stretch, last)] << ignored_bits;
    bool falls = false;
    for (uint i = 1u; i <= stretch; ++i) {
        uint current = tile_memory[min(seat.thread * stretch + i, last)] << ignored_bits;
        falls = falls || current < previous;
        previous = current;
    }
    return any_miss(falls);
}
