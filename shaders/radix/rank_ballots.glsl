// Stable ranking by ballot: one vote for each bit of the digit finds the lanes that have the same digit.
#include "radix/counters.glsl"

void rank_safely(Digit digit) {
    uvec2 lanes_below = subgroup_lanes_below();
    FOR_EACH_ITEM(i) {
        if (i < tile_rounds) {
            uint value = digit_of(keys[i], digit);
            // This vote also waits for the lanes that updated counters in the last round.
            uvec2 peers = subgroup_ballot(i < items_held);
            subgroup_order_shared_memory();
            uint earlier = own_count(COUNTER(value));
            // The votes below wait for every lane's read before one of them updates the counter.
            subgroup_order_shared_memory();
            for (uint bit = 0u; bit < DIGIT_BITS; ++bit) {
                bool is_set = (value & (1u << bit)) != 0u;
                peers &= subgroup_ballot(is_set) ^ (is_set ? 0u : 0xFFFFFFFFu);
            }
            uint peers_below = count_lanes(peers & lanes_below);
            slots[i] = earlier + peers_below;
            if (i < items_held && peers_below == 0u) atomicAdd(COUNTER(value), count_lanes(peers) << COUNTER_SHIFT);
            subgroup_order_shared_memory();
        }
    }
}
