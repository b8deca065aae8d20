// Stable ranking by ballot: one vote for each bit of the digit finds the lanes that have the same digit.
#include "radix/counters.glsl"

uint rank_one_round(uint value) {
    // This vote waits for the lanes that updated counters in the last round.
    uvec2 peers = subgroup_ballot(true);
    subgroup_order_shared_memory();
    uint earlier = COUNTER(value);
    // The votes below wait for every lane's read before one of them updates the counter.
    subgroup_order_shared_memory();
    for (int bit = 0; bit < int(DIGIT_BITS); ++bit) {
        uint own_bits = uint(bitfieldExtract(int(value), bit, 1));
        peers &= ~(subgroup_ballot(own_bits != 0u) ^ own_bits);
    }
    uint peers_below = count_lanes(peers & subgroup_lanes_below());
    if (peers_below == 0u) atomicAdd(COUNTER(value), count_lanes(peers) << COUNTER_SHIFT);
    subgroup_order_shared_memory();
    return earlier + (peers_below << COUNTER_SHIFT);
}

#if RANKING == RANKING_BALLOTS

void rank_safely(Digit digit) {
    FOR_EACH_HELD(i) slots[i] = rank_one_round(digit_of(keys[i], digit));
}

#else

// As a fallback it must cost little code and few registers. So the loop's bound, which equals ITEMS, is hidden
// from the compiler, and the items rotate through place 0, since registers cannot be indexed.
void rank_safely(Digit digit) {
    for (uint turn = 0u; turn < p_tile_size / uint(GROUP_SIZE); ++turn) {
        Key key = keys[0];
        uint slot = 0u;
        if (turn < tile_rounds) slot = rank_one_round(digit_of(key, digit));
        for (uint i = 1u; i < uint(ITEMS); ++i) {
            keys[i - 1u] = keys[i];
            slots[i - 1u] = slots[i];
        }
        keys[ITEMS - 1] = key;
        slots[ITEMS - 1] = slot;
    }
}

#endif
