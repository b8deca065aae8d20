// Each thread reduces one segment, by climbing the tree from both of its ends until they meet. It combines at most 32
// nodes of each level, whatever the segment's length. A segment that ends before it begins is empty.
//
// Inputs:  the tree of tree.glsl, and SEGMENT_OFFSETS. With p_segment_count_on_gpu, the word SEGMENT_COUNT holds the
//          number of segments and p_segment_count is its cap.
// Outputs: OUTPUT, one result for each segment
// Shared:  none
#include "reduce/packed.glsl"

// Returns the span of the parents. Its edges hold all that lies under them in this span.
Span climb(bool of_elements, Span span) {
    Span above = Span(span.level + 1u, span.first / FAN_IN, span.last / FAN_IN, true, IDENTITY, IDENTITY);
    // A short segment loads only its own elements.
    if (of_elements && (span.last - span.first < FAN_IN || above.last >= packed_nodes(p_count))) {
        above.first_value = combine_elements(span, above.first);
        if (above.last != above.first) above.last_value = combine_elements(span, above.last);
    } else {
        above.first_value = combine_packed_children(of_elements, span, above.first);
        above.last_value = combine_packed_children(of_elements, span, above.last);
    }
    return above;
}

Value reduce_segment(uint begin, uint end) {
    if (begin >= end) return IDENTITY;
    Span span = climb(true, whole_nodes(0u, begin, end - 1u));
    while (span.last - span.first > 1u) span = climb(false, span);
    return span.first == span.last ? span.first_value : combine(span.first_value, span.last_value);
}

void main() {
    uint segment = group_index() * uint(GROUP_SIZE) + invocation_index();
    if (segment >= (p_segment_count_on_gpu != 0u ? min(SEGMENT_COUNT(0u), p_segment_count) : p_segment_count)) return;
    write_result(segment, reduce_segment(SEGMENT_OFFSETS(segment), min(SEGMENT_OFFSETS(segment + 1u), element_count())));
}
