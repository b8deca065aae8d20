// Assigns tiles to onesweep's groups. Any order gives the right result, but the look-back has to recount a tile's
// predecessors unless they have started. The whole group calls these functions.
// Inputs: with HAS_TILE_COUNTER, a group takes its tile from the atomic TILE_COUNTER, as in CUB, and otherwise by its
//     own number. With PREFETCH and a p_tile_stride other than 0, that many persistent groups were launched.
#include "include/group.glsl"

// A persistent group takes tiles until none is left. Only running groups draw from the counter, so it does not matter
// how many of them the GPU has room for.
bool is_persistent() {
    return PREFETCH != 0 && p_tile_stride != 0u;
}

#if HAS_TILE_COUNTER

shared uint drawn_tile;

// Barriers must lie between this and `requested_tile`, in both directions.
void request_tile(uint tile_count) {
    // The last thread is the least busy.
    if (invocation_index() != uint(GROUP_SIZE) - 1u) return;
    uint drawn = atomicAdd(TILE_COUNTER(0u), 1u);
    drawn_tile = drawn;
    // Every group draws at its start, and a persistent one again for each tile that it sorts. Whoever draws last
    // leaves the counter ready for the next dispatch.
    uint draws = gl_NumWorkGroups.x + (is_persistent() ? tile_count : 0u);
    if (drawn == draws - 1u) atomicExchange(TILE_COUNTER(0u), 0u);
}

uint requested_tile() {
    return p_first_group + drawn_tile;
}

uint claim_tile(uint tile_count) {
    request_tile(tile_count);
    barrier(); // The tile is drawn before the others read it.
    return requested_tile();
}

#else

uint claim_tile(uint tile_count) {
    return group_index();
}

#endif
