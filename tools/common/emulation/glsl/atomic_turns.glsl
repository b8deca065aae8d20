// FOR_EACH_ROUND, with the lanes of a subgroup taking turns in each round.
// The bound of the turns is hidden from the compiler, which would take long over so many unrolled barriers.
#include "block/counters.glsl"

bool is_own_turn(Thread thread, uint turn) {
    barrier(); // The last turn is over.
    return thread.lane == permuted(turn, thread.width, ATOMIC_PERMUTATION);
}

#define FOR_EACH_TURN(i)                                                                                       \
    FOR_EACH_ROUND(i, tile) for (uint turn = 0u; turn < thread.width * gl_NumWorkGroups.y; ++turn) if (is_own_turn(thread, turn))
