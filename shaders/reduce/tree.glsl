// The tree of partial results. The elements are level 0, and node i of a level combines the nodes from 16 i to
// 16 i + 15 of the level below: neighbours first, then neighbouring pairs, and so on. That fixes the order of a sum.
//
// Inputs: SOURCE has p_source_elements elements of p_components words, p_stride words apart.
//         With HAS_INDICES, element i is number INDICES(i) of those.
//         NODES has the levels from 1 up, each from node UNIFORM_ROW(level).x on, with WIDTH words a node.
#include "include/count.glsl"
#include "include/group.glsl"
#include "reduce/value.glsl"

const uint FAN_IN = 16u;

uint first_word_of(uint level, uint node) {
    return (UNIFORM_ROW(level).x + node) * WIDTH;
}

// An index past the source's end gives the identity.
Value load_element(uint position) {
#if HAS_INDICES
    uint index = INDICES(position);
    bool exists = index < p_source_elements;
    index = mix(0u, index, exists);
#else
    uint index = position;
    const bool exists = true;
#endif
    uvec4 at = index * p_stride + min(COMPONENTS, p_components - 1u);
    return mix(IDENTITY, encode(VALUE_FROM(SOURCE, at)), bvec4(exists));
}

// The nodes from `first` to `last` of a level, both included.
struct Span {
    uint level;
    uint first;
    uint last;
    // If this is set, the two outer nodes count only in part, with these values.
    bool has_edges;
    Value first_value;
    Value last_value;
};

Span whole_nodes(uint level, uint first, uint last) {
    return Span(level, first, last, false, IDENTITY, IDENTITY);
}

// Returns what a node with this value adds to the span.
Value part_of(Span span, uint node, Value value) {
    if (span.has_edges) {
        value = mix(value, span.first_value, bvec4(node == span.first));
        value = mix(value, span.last_value, bvec4(node == span.last));
    }
    return mix(IDENTITY, value, bvec4(node - span.first <= span.last - span.first));
}

Value element_within(Span span, uint position) {
    return part_of(span, position, load_element(clamp(position, span.first, span.last)));
}

// Combines those elements of a lowest node that lie in the span, as if the others were the identity.
Value combine_elements(Span span, uint parent) {
    Value low_half = IDENTITY;
    Value high_half = IDENTITY;
    uint last = min(span.last, parent * FAN_IN + FAN_IN - 1u);
    for (uint child = max(span.first & ~3u, parent * FAN_IN); child <= last; child += 4u) {
        Value four = combine_four(element_within(span, child), element_within(span, child + 1u),
                                  element_within(span, child + 2u), element_within(span, child + 3u));
        if (child % FAN_IN < FAN_IN / 2u) low_half = combine(low_half, four);
        else high_half = combine(high_half, four);
    }
    return combine(low_half, high_half);
}
