// Reads elements or nodes with 16-byte loads, where they follow each other without a gap.
// Inputs: those of tree.glsl. The first p_packed_elements of SOURCE can be read as WIDTH words each.
#include "reduce/tree.glsl"

// chained.comp reads nodes that other groups have written. Its other arrays stay cached.
#ifdef BINDING_ARRIVALS
layout(std430, binding = BINDING_NODES) coherent buffer NodeQuadBlock { uvec4 node_quads[]; };
layout(std430, binding = BINDING_NODES) coherent buffer CoherentNodeBlock { uint coherent_node_words[]; };
#define NODE_WORD(index) AT(coherent_node_words, p_base_nodes + (index))
#else
layout(std430, binding = BINDING_NODES) buffer NodeQuadBlock { uvec4 node_quads[]; };
#define NODE_WORD(index) NODES(index)
#endif
#if !HAS_INDICES
layout(std430, binding = BINDING_SOURCE) buffer SourceQuadBlock { uvec4 source_quads[]; };
#endif

// Callers pass a constant for `of_elements`, so that each call has only one kind of load.
uvec4 load_quad(bool of_elements, uint quad) {
#if !HAS_INDICES
    if (of_elements) return encode(AT(source_quads, quad));
#endif
    return AT(node_quads, quad);
}

// Returns how many of the lowest nodes have all their children among `count` elements that can be read so.
uint packed_nodes(uint count) {
    return HAS_INDICES == 0 && p_base_source % 4u == 0u ? min(count, p_packed_elements) / FAN_IN : 0u;
}

// Combines what the four nodes from a multiple of 4 on add to the span. They fill WIDTH quads.
Value combine_packed_four(bool of_elements, Span span, uint node) {
    uint first = (of_elements ? p_base_source : p_base_nodes + first_word_of(span.level, 0u)) / 4u + node / 4u * WIDTH;
    uvec4 q0 = load_quad(of_elements, first);
    uvec4 q1 = WIDTH > 1u ? load_quad(of_elements, first + 1u) : q0;
    uvec4 q2 = WIDTH > 2u ? load_quad(of_elements, first + 2u) : q0;
    uvec4 q3 = WIDTH > 3u ? load_quad(of_elements, first + 3u) : q0;
    Value b = WIDTH == 1u ? q0.yyyy : WIDTH == 2u ? q0.zwzw : WIDTH == 3u ? Value(q0.w, q1.xyz) : q1;
    Value c = WIDTH == 1u ? q0.zzzz : WIDTH == 2u ? q1 : WIDTH == 3u ? Value(q1.zw, q2.xy) : q2;
    Value d = WIDTH == 1u ? q0.wwww : WIDTH == 2u ? q1.zwzw : WIDTH == 3u ? q2.yzww : q3;
    return combine_four(part_of(span, node, q0), part_of(span, node + 1u, b), part_of(span, node + 2u, c),
                        part_of(span, node + 3u, d));
}

// Loads all children of a node at once, and combines those in the span. Levels of nodes are padded for that.
Value combine_packed_children(bool of_elements, Span span, uint parent) {
    uint node = parent * FAN_IN;
    return combine_four(combine_packed_four(of_elements, span, node), combine_packed_four(of_elements, span, node + 4u),
                        combine_packed_four(of_elements, span, node + 8u), combine_packed_four(of_elements, span, node + 12u));
}
