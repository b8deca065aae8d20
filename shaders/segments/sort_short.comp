// Sorts short segments that follow each other. A group takes those that begin in its span of p_span elements, so the
// work is even whatever their lengths and however many are empty.
//
// Inputs:  those of offsets.glsl, p_span, p_generates_values, and the source of double_buffer.glsl
// Outputs: its target
// Shared:  see rank_short.glsl
#include "segments/offsets.glsl"
#include "segments/rank_short.glsl"

// Returns the first of the offsets [low, high) that is at least `position`, or `high`.
uint first_offset_from(uint position, uint low, uint high, uint count) {
    while (low < high) {
        uint middle = low + (high - low) / 2u;
        if (segment_offset(middle, count) < position) low = middle + 1u;
        else high = middle;
    }
    return low;
}

// Does the same among all offsets. Segments tend to be alike in length, so it first looks where that would put it.
uint first_of_all_offsets_from(uint position, uint count) {
    uint segments = segment_count();
    uint guess = min(uint(float(position) * (float(segments) / float(count))), segments);
    uint low = guess - min(guess, 2u);
    uint high = min(guess + 2u, segments);
    uint at_low = segment_offset(low, count);
    uint at_high = segment_offset(high, count);
    return first_offset_from(position, at_low < position ? low : 0u, at_high >= position ? high : segments, count);
}

// The segments that begin in a group's span, and their elements.
struct Share {
    uint first_segment;
    uint end_segment;
    uint first;
    uint last;
    float segments_an_element;
};

struct Span {
    uint begin;
    uint end;
};

// Returns the segment that would hold an element if all were alike in length.
Span guess_segment(uint at, Share share, uint count) {
    uint guess = min(share.first_segment + uint((float(at - share.first) + 0.5) * share.segments_an_element), share.end_segment - 1u);
    return Span(segment_offset(guess, count), segment_offset(guess + 1u, count));
}

// Returns [end:16][begin:16] of the segment's slots, or 0 if the element stays.
uint short_segment_of(uint at, Span guess, Share share, uint count) {
    Span span = guess;
    if (any(bvec2(span.begin > at, span.end <= at))) {
        uint next_segment = first_offset_from(at + 1u, share.first_segment + 1u, share.end_segment, count);
        span = Span(segment_offset(next_segment - 1u, count), segment_offset(next_segment, count));
    }
    // The bounds fail only for long segments and for falling offsets.
    bool is_short = all(bvec4(span.begin - share.first <= at - share.first, span.end > at, span.end <= share.last,
                              span.end - span.begin <= SHORT_SEGMENT));
    return ((span.end - share.first) * 0x10000u + span.begin - share.first) * uint(is_short);
}

void main() {
    uint count = element_count();
    uint span_begin = group_index() * p_span;
    if (span_begin >= count) return;
    Share share;
    share.first_segment = first_of_all_offsets_from(span_begin, count);
    share.end_segment = first_of_all_offsets_from(min(span_begin + p_span, count), count);
    // Only this group's segments are read: its neighbours are rewriting theirs.
    share.first = max(segment_offset(share.first_segment, count), span_begin);
    share.last = min(segment_offset(share.end_segment, count), span_begin + CAPACITY);
    if (share.first_segment >= share.end_segment || share.first >= share.last) return;
    share.segments_an_element = float(share.end_segment - share.first_segment) / float(share.last - share.first);

    uint thread = invocation_index();
    uint places[ITEMS];
    Key keys[ITEMS];
    FOR_EACH_ITEM(i) places[i] = min(share.first + i * uint(GROUP_SIZE) + thread, share.last - 1u);
    Span guesses[ITEMS];
    FOR_EACH_ITEM(i) guesses[i] = guess_segment(places[i], share, count);
    WITH_KEY_BUFFER(SOURCE, from, FOR_EACH_ITEM(i) keys[i] = load_stored_key(from, places[i]))
#if HAS_VALUES
    uint values[ITEMS];
    FOR_EACH_ITEM(i) values[i] = places[i];
    if (p_generates_values == 0u) FOR_EACH_ITEM(i) values[i] = load_value(SOURCE, places[i]);
#endif
    uint segments[ITEMS];
    FOR_EACH_ITEM(i) segments[i] = short_segment_of(places[i], guesses[i], share, count);
    uint slots[ITEMS];
    rank_segments(thread, keys, segments, slots);

    FOR_EACH_ITEM(i) {
        if (moves(thread, i, segments[i])) {
            uint target = share.first + final_slot(thread, i, segments[i], slots[i]);
            WITH_KEY_BUFFER(TARGET, to, store_stored_key(to, target, keys[i]))
#if HAS_VALUES
            store_value(TARGET, target, values[i]);
#endif
        }
    }
}
