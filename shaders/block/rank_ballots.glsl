// Stable ranking by ballot. One ballot for each bit of the digit finds a lane's peers, which have the same digit.
// Inputs: RANKS_BY_ATOMICS, with which this is only the fallback.
#include "block/counters.glsl"

uint rank_one_round(Thread thread, uint value) {
    // This vote waits for the lanes that updated counters in the last round.
    uvec2 peers = subgroup_ballot(true);
    subgroup_order_shared_memory();
    // The read is atomic, since another subgroup may be adding to the word's other half.
    uint earlier = atomicOr(COUNTER(thread, value), 0u);
    // The votes below wait for every lane's read before one of them updates the counter.
    subgroup_order_shared_memory();
    for (int bit = 0; bit < int(DIGIT_BITS); ++bit) {
        uint own_bits = uint(bitfieldExtract(int(value), bit, 1));
        peers &= ~(subgroup_ballot(own_bits != 0u) ^ own_bits);
    }
    uint peers_below = count_lanes(peers & subgroup_lanes_below());
    if (peers_below == 0u) atomicAdd(COUNTER(thread, value), count_lanes(peers) << counter_shift(thread));
    subgroup_order_shared_memory();
    return earlier + (peers_below << counter_shift(thread));
}

#if !RANKS_BY_ATOMICS

void rank_safely(Thread thread, Tile tile, Key keys[ITEMS], Digit digit, out uint ranks[ITEMS]) {
    FOR_EACH_ROUND(i, tile) ranks[i] = rank_one_round(thread, digit_of(keys[i], digit));
}

#else

// A fallback must cost little code and few registers. So the loop's bound is hidden from the compiler, and the
// items rotate through index 0, since registers cannot be indexed. The keys end where they began.
void rank_safely(Thread thread, Tile tile, inout Key keys[ITEMS], Digit digit, out uint ranks[ITEMS]) {
    FOR_EACH_ITEM(i) ranks[i] = 0u;
    for (uint turn = 0u; turn < opaque(uint(ITEMS)); ++turn) {
        Key key = keys[0];
        uint rank = 0u;
        if (turn < tile.rounds) rank = rank_one_round(thread, digit_of(key, digit));
        for (uint i = 1u; i < uint(ITEMS); ++i) {
            keys[i - 1u] = keys[i];
            ranks[i - 1u] = ranks[i];
        }
        keys[ITEMS - 1] = key;
        ranks[ITEMS - 1] = rank;
    }
}

#endif
