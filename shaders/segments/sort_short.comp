// Sorts segments of up to SHORT_SEGMENT elements in place: an element's new place is the number of its
// segment's elements that go before it. A group takes the segments that begin in its span of p_span elements,
// so the work is even whatever their lengths and however many are empty.
#include "include/elements.glsl"
#include "include/group.glsl"
#include "segments/offsets.glsl"

const uint CAPACITY = uint(GROUP_SIZE) * uint(ITEMS); // p_span + SHORT_SEGMENT

shared Key staged_keys[CAPACITY];
#if HAS_VALUES
shared uint staged_values[CAPACITY];
#endif

// The first of the offsets [low, high) that is at least `position`, or `high`.
uint first_offset_from(uint position, uint low, uint high, uint count) {
    while (low < high) {
        uint middle = low + (high - low) / 2u;
        if (segment_offset(middle, count) < position) low = middle + 1u;
        else high = middle;
    }
    return low;
}

// Staged elements [begin, end) are the segment. Ties keep their order.
uint rank_in_segment(uint own, uint begin, uint end) {
    Key mask = compared_bits();
    Key key = staged_keys[own] & mask;
    uint rank = 0u;
    for (uint other = begin; other < end; ++other) {
        Key other_key = staged_keys[other] & mask;
        rank += uint(key_less(other_key, key) || (other_key == key && other < own));
    }
    return rank;
}

void main() {
    uint count = STATE(STATE_COUNT);
    uint span_begin = group_index() * p_span;
    uint span_end = min(span_begin + p_span, count);
    uint first_segment = first_offset_from(span_begin, 0u, p_segment_count, count);
    uint end_segment = first_offset_from(span_end, 0u, p_segment_count, count);
    if (first_segment >= end_segment) return;

    // Only this group's segments are read: its neighbours are rewriting theirs.
    uint first = max(segment_offset(first_segment, count), span_begin);
    uint last = min(segment_offset(end_segment, count), span_begin + CAPACITY);
    for (uint at = first + invocation_index(); at < last; at += uint(GROUP_SIZE)) {
        staged_keys[at - first] = load_key(0u, at);
#if HAS_VALUES
        staged_values[at - first] = p_generate_indices != 0u ? at : load_value(0u, at);
#endif
    }
    barrier(); // Every element is staged before any is compared or overwritten.

    for (uint at = first + invocation_index(); at < last; at += uint(GROUP_SIZE)) {
        uint next_segment = first_offset_from(at + 1u, first_segment + 1u, end_segment, count);
        uint begin = segment_offset(next_segment - 1u, count);
        uint end = segment_offset(next_segment, count);
        // The bounds fail only for long segments and for falling offsets.
        if (begin < first || begin > at || end <= at || end > last || end - begin > SHORT_SEGMENT) continue;

        uint target = begin + rank_in_segment(at - first, begin - first, end - first);
        store_key(0u, target, staged_keys[at - first]);
#if HAS_VALUES
        store_value(0u, target, staged_values[at - first]);
#endif
    }
}
