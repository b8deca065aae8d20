// Stable ranking with no subgroup operation. Each round, a lane adds 1 to the lower half of its digit's counter
// and its own bit to the upper half, which then lists the lanes that have the same digit.
#include "radix/counters.glsl"

void rank_safely(Digit digit) {
    uint lane_bit = 0x10000u << seat.lane;
    FOR_EACH_HELD(i) {
        uint value = digit_of(keys[i], digit);
        atomicAdd(COUNTER(value), lane_bit + 1u);
        barrier(); // All of this round's lanes are listed.
        uint word = COUNTER(value);
        slots[i] = word - uint(bitCount(word >> (16u + seat.lane)));
        barrier(); // All have read the list before it changes.
        atomicAdd(COUNTER(value), 0u - lane_bit);
    }
}
