// FOR_EACH_HELD, with the lanes of a row taking turns in each round.
#include "radix/tile.glsl"

bool is_own_turn(uint turn) {
    barrier(); // The last turn is over.
    return seat.lane == permuted(turn, seat.width, ATOMIC_PERMUTATION);
}

#define FOR_EACH_TURN(i)                                                                                       \
    FOR_EACH_HELD(i) for (uint turn = 0u; turn < seat.width; ++turn) if (is_own_turn(turn))
