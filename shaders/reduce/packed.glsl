// Combines all children of a node with 16-byte loads, where they follow each other without a gap.
// Inputs: those of tree.glsl. The first p_packed_elements of SOURCE can be read as WIDTH words each.
#include "reduce/tree.glsl"

layout(std430, binding = BINDING_NODES) coherent buffer CoherentNodeQuadBlock { uvec4 node_quads[]; };
#if !HAS_INDICES
layout(std430, binding = BINDING_SOURCE) buffer SourceQuadBlock { uvec4 source_quads[]; };
#endif

uvec4 load_quad(bool of_elements, uint quad) {
#if !HAS_INDICES
    if (of_elements) return encode(AT(source_quads, quad));
#endif
    return AT(node_quads, quad);
}

// Four values fill WIDTH quads.
Value combine_quads(bool of_elements, uint first) {
    uvec4 a = load_quad(of_elements, first);
    if (WIDTH == 1u) return combine_four(a.xxxx, a.yyyy, a.zzzz, a.wwww);
    uvec4 b = load_quad(of_elements, first + 1u);
    if (WIDTH == 2u) return combine_four(a, a.zwzw, b, b.zwzw);
    uvec4 c = load_quad(of_elements, first + 2u);
    if (WIDTH == 3u) return combine_four(a, Value(a.w, b.xyz), Value(b.zw, c.xy), c.yzww);
    return combine_four(a, b, c, load_quad(of_elements, first + 3u));
}

// Returns how many of a level's `size` nodes can be read so.
uint packed_size(bool of_elements, uint size) {
    if (!of_elements) return size;
    return HAS_INDICES == 0 && p_base_source % 4u == 0u ? min(size, p_packed_elements) : 0u;
}

Value combine_packed_children(bool of_elements, uint level, uint parent) {
    uint first = (of_elements ? p_base_source : p_base_nodes + first_word_of(level, 0u)) / 4u + parent * 4u * WIDTH;
    return combine_four(combine_quads(of_elements, first), combine_quads(of_elements, first + WIDTH),
                        combine_quads(of_elements, first + 2u * WIDTH), combine_quads(of_elements, first + 3u * WIDTH));
}
