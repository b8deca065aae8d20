// Each thread finds by binary search where the sorted keys of one value begin. So a long or an empty range costs no
// more than any other, and even for unsorted keys the offsets never fall.
//
// Inputs:  KEYS, packed with p_key_bits each
// Outputs: OFFSETS, p_range_count + 1 of them
// Shared:  none
#include "include/count.glsl"
#include "include/group.glsl"
#include "include/key.glsl"

Key bits_at(uint position) {
#if KEY_WORDS == 1
    uint word_keys = 32u / p_key_bits;
    Key stored = KEYS(position / word_keys) >> (position % word_keys * p_key_bits);
#else
    Key stored = KEY_FROM(KEYS, 2u * position);
#endif
    return shift_down(to_ordered(stored) & compared_bits(), p_begin_bit);
}

void main() {
    uint range = group_index() * uint(GROUP_SIZE) + invocation_index();
    if (range > p_range_count) return;
    uint low = 0u;
    uint high = element_count();
    while (low < high) {
        uint middle = low + (high - low) / 2u;
        if (key_less(bits_at(middle), shift_up(range, 0u))) low = middle + 1u;
        else high = middle;
    }
    OFFSETS(range) = low;
}
