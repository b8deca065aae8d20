// Which tiles a onesweep group takes. Any order gives the right result; one in which a tile's predecessors
// have already started gives it without recounting them. The whole group calls these.
#include "include/group.glsl"

// A group that stays takes tiles until none is left. Tickets go only to running groups, so it does not matter how
// many of them the GPU has room for.
bool is_persistent() {
    return PREFETCH != 0 && p_tile_stride != 0u;
}

#if HAS_TILE_COUNTER

shared uint drawn_ticket;

// Barriers must lie between this and `requested_tile`, in both directions.
void request_tile(uint tile_count) {
    // The last invocation is the least busy.
    if (invocation_index() != uint(GROUP_SIZE) - 1u) return;
    uint ticket = atomicAdd(TILE_COUNTER(0u), 1u);
    drawn_ticket = ticket;
    // Whoever draws last leaves the counter ready for the next dispatch.
    uint draws = gl_NumWorkGroups.x + (is_persistent() ? tile_count : 0u);
    if (ticket == draws - 1u) atomicExchange(TILE_COUNTER(0u), 0u);
}

uint requested_tile() {
    return p_first_group + drawn_ticket;
}

uint claim_tile(uint tile_count) {
    request_tile(tile_count);
    barrier(); // The ticket is drawn before the others read it.
    return requested_tile();
}

#else

uint claim_tile(uint tile_count) {
    return group_index();
}

#endif
