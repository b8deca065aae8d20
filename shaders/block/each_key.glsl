// Calls count_key for each key of a range, in any order. It loads a quad (a uvec4) at a time.
// The kernel defines count_key, anywhere after the include.
// Inputs: SOURCE_KEYS.
#include "include/group.glsl"
#include "include/key.glsl"

layout(std430, binding = BINDING_SOURCE_KEYS) readonly buffer SourceQuadBlock { uvec4 source_quads[]; };

const uint QUAD_KEYS = 4u / uint(KEY_WORDS);
const uint QUAD_BATCH = uint(ITEMS) / QUAD_KEYS;

void count_key(Key key);

void count_quad(uvec4 quad) {
#if KEY_WORDS == 1
    for (int i = 0; i < 4; ++i) count_key(to_ordered(quad[i]));
#else
    count_key(to_ordered(quad.xy));
    count_key(to_ordered(quad.zw));
#endif
}

void count_single_key(uint index) {
#if KEY_WORDS == 1
    count_key(to_ordered(SOURCE_KEYS(index)));
#else
    count_key(to_ordered(uvec2(SOURCE_KEYS(2u * index), SOURCE_KEYS(2u * index + 1u))));
#endif
}

void count_keys(uint first, uint size) {
    // Keys before the first whole quad and after the last are read singly: all of them, if each straddles two.
    uint first_word = p_base_source_keys + first * uint(KEY_WORDS);
    uint head = first_word % uint(KEY_WORDS) != 0u ? size : min((0u - first_word) % 4u / uint(KEY_WORDS), size);
    uint quads = (size - head) / QUAD_KEYS;
    uint first_quad = divide_up(first_word, 4u);

    for (uint at = invocation_index(); at < quads; at += QUAD_BATCH * uint(GROUP_SIZE)) {
        uvec4 batch[QUAD_BATCH];
        for (uint i = 0u; i < QUAD_BATCH; ++i)
            batch[i] = AT(source_quads, first_quad + min(at + i * uint(GROUP_SIZE), quads - 1u));
        for (uint i = 0u; i < QUAD_BATCH; ++i)
            if (at + i * uint(GROUP_SIZE) < quads) count_quad(batch[i]);
    }
    for (uint at = invocation_index(); at < size - quads * QUAD_KEYS; at += uint(GROUP_SIZE))
        count_single_key(first + (at < head ? at : at + quads * QUAD_KEYS));
}
