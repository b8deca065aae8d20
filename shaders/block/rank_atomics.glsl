// Ranking by one shared atomic for each key. The counts are always right and the slots always distinct, but the ranks
// are stable only if the hardware serves lanes in order, which no specification promises. So the kernel checks the
// outcome of every tile, and ranks it again by ballot if it is out of order (a miss).
#include "block/counters.glsl"

shared uint order_missed;

void rank_optimistically(Thread thread, Tile tile, Key keys[ITEMS], Digit digit, out uint ranks[ITEMS]) {
    // The barriers of the scan that follows put this before any report.
    if (thread.index == 0u) order_missed = 0u;
    FOR_EACH_ROUND(i, tile) ranks[i] = atomicAdd(COUNTER(thread, digit_of(keys[i], digit)), 1u << counter_shift(thread));
}

// Atomics on a dominant digit value would queue up, so its keys are ranked by a ballot and counted once a subgroup.
void rank_dominant_digit_optimistically(Thread thread, Tile tile, Key keys[ITEMS], Digit digit, uint dominant_digit, out uint ranks[ITEMS]) {
    if (thread.index == 0u) order_missed = 0u;
    uint dominant_count = 0u;
    FOR_EACH_ROUND(i, tile) {
        uint value = digit_of(keys[i], digit);
        uvec2 lanes = subgroup_ballot(value == dominant_digit);
        ranks[i] = (dominant_count + count_lanes(lanes & subgroup_lanes_below())) << counter_shift(thread);
        dominant_count += count_lanes(lanes);
        if (value != dominant_digit) ranks[i] = atomicAdd(COUNTER(thread, value), 1u << counter_shift(thread));
    }
    if (thread.lane == 0u) atomicAdd(COUNTER(thread, dominant_digit), dominant_count << counter_shift(thread));
}

// Returns whether any thread of the group saw a miss.
bool any_miss(bool missed) {
    if (missed) atomicOr(order_missed, 1u);
    barrier(); // Every report is in, and the checks no longer read tile_memory.
    return order_missed != 0u;
}

// Returns whether any word of the last exchange is less than the one before it, judging by the masked bits.
bool exchange_is_unsorted(Tile tile, uint mask) {
    // A blocked arrangement reads each word only once, but it has bank conflicts unless ITEMS is odd.
    const bool is_blocked = ITEMS % 2 != 0 && ROUND_STEP == uint(ITEMS) && PADS_EXCHANGE == 0;
    uint first = invocation_index() * uint(ITEMS);
    bool falls = false;
    FOR_EACH_ROUND(i, tile) {
        uint word = is_blocked ? tile_memory[first + i] : read_exchange(tile, i);
        uint before = is_blocked ? tile_memory[(i == 0u ? max(first, 1u) : first + i) - 1u] : read_exchange_before(tile, i);
        bool item_falls = (word & mask) < (before & mask);
        falls = falls || item_falls;
    }
    return any_miss(falls);
}
