// In a segment of up to SHORT_SEGMENT elements, an element's new place is the number of those that go before it.
#include "include/double_buffer.glsl"
#include "include/group.glsl"

const uint CAPACITY = uint(GROUP_SIZE) * uint(ITEMS); // p_span + SHORT_SEGMENT

// Only their compared bits.
shared Key staged_keys[CAPACITY];

// 1 or 0. Ties keep their order.
uint goes_before(Key other_key, uint other, Key key, uint own) {
    return uint(any(bvec2(key_less(other_key, key), all(bvec2(other_key == key, other < own)))));
}

// Staged elements [begin, end) are the segment.
uint rank_in_segment(uint own, uint begin, uint end) {
    Key key = staged_keys[own];
    uint rank = 0u;
    uint other = begin;
    // Four loads at a time hide each other's latency.
    for (; other + 4u <= end; other += 4u)
        for (uint i = 0u; i < 4u; ++i) rank += goes_before(staged_keys[other + i], other + i, key, own);
    for (; other < end; ++other) rank += goes_before(staged_keys[other], other, key, own);
    return rank;
}
