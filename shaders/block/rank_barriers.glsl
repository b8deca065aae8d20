// Stable ranking with no subgroup operation. Each round, a lane adds 1 to the lower half of its digit's counter
// and its own bit to the upper half, which then lists the lanes that have the same digit.
#include "block/counters.glsl"

void rank_safely(Thread thread, Tile tile, Key keys[ITEMS], Digit digit, out uint ranks[ITEMS]) {
    uint lane_bit = 0x10000u << thread.lane;
    FOR_EACH_ROUND(i, tile) {
        uint value = digit_of(keys[i], digit);
        atomicAdd(COUNTER(thread, value), lane_bit + 1u);
        barrier(); // All of this round's lanes are listed.
        uint word = COUNTER(thread, value);
        ranks[i] = word - uint(bitCount(word >> (16u + thread.lane)));
        barrier(); // All have read the list before it changes.
        atomicAdd(COUNTER(thread, value), 0u - lane_bit);
    }
}
