// Stable ranking with no subgroup operation. Each round, a lane adds 1 to the lower half of its digit's counter
// and its own bit to the upper half, which then lists the lanes that have the same digit.
#include "radix/counters.glsl"

void rank_safely(Digit digit) {
    uint lane_bit = 0x10000u << seat.lane;
    FOR_EACH_ITEM(i) {
        if (i < tile_rounds) {
            uint value = digit_of(keys[i], digit);
            if (i < items_held) atomicAdd(COUNTER(value), lane_bit + 1u);
            barrier(); // All of this round's lanes are listed.
            uint word = COUNTER(value);
            slots[i] = own_count(word) - uint(bitCount(word >> (16u + seat.lane)));
            barrier(); // All have read the list before it changes.
            if (i < items_held) atomicAdd(COUNTER(value), 0u - lane_bit);
        }
    }
}
