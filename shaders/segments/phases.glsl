// Runs phases of work within one dispatch, each over all tiles. A group takes a tile only once its phase is open, so no
// tile is held by a group that waits. A group that waits too long leaves, but the one that finishes a phase opens the
// next, so one always goes on. The whole group calls these functions.
// Inputs: PROGRESS, cleared beforehand, and p_spin_limit.
#include "include/group.glsl"

#define OPEN_PHASE PROGRESS(0u)
#define TILES_TAKEN(phase) PROGRESS(2u * (phase) + 1u)
#define TILES_DONE(phase) PROGRESS(2u * (phase) + 2u)

shared uint broadcast_word;

// Broadcasts the first thread's word. It also orders all that the group did before with all that it does next.
uint broadcast(uint word) {
    if (invocation_index() == 0u) broadcast_word = word;
    barrier(); // The word is written before it is read.
    word = broadcast_word;
    barrier(); // It is read before it is replaced.
    return word;
}

// Returns false at the spin limit. That grows with the tiles, since it must outlast one group's scan of their counts.
bool wait_for_phase(uint phase, uint tiles) {
    uint spin_limit = p_spin_limit * (1u + tiles / 256u);
    bool is_open = false;
    if (invocation_index() == 0u) {
        for (uint looks = 0u; looks <= spin_limit && !is_open; ++looks) is_open = atomicOr(OPEN_PHASE, 0u) >= phase;
    }
    is_open = broadcast(uint(is_open)) != 0u;
    memoryBarrierBuffer(); // The last phase's results are read only after the word that showed them complete.
    return is_open;
}

// Returns the number of tiles or more once none is left.
uint take_tile(uint phase) {
    return broadcast(invocation_index() == 0u ? atomicAdd(TILES_TAKEN(phase), 1u) : 0u);
}

// Returns true in the one group that completes the phase.
bool report_done(uint phase, uint own_tiles, uint tiles) {
    memoryBarrierBuffer();
    barrier(); // This group's results are written before it reports them.
    uint done = broadcast(invocation_index() == 0u ? atomicAdd(TILES_DONE(phase), own_tiles) : 0u);
    memoryBarrierBuffer(); // The others' results are read only after the report that showed them complete.
    return own_tiles != 0u && done + own_tiles == tiles;
}

void open_phase(uint phase) {
    memoryBarrierBuffer();
    barrier(); // All that this group has written for the phase is visible before it opens.
    if (invocation_index() == 0u) atomicMax(OPEN_PHASE, phase);
}
