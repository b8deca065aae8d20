// Reads a range of keys in any order, 16 bytes at a time, for the histograms.
#include "include/elements.glsl"
#include "include/group.glsl"

layout(std430, binding = BINDING_KEYS) readonly buffer KeyQuadBlock { uvec4 quads[]; } key_quad_sides[2];

const uint QUAD_KEYS = 4u / uint(KEY_WORDS);
const uint QUAD_BATCH = uint(ITEMS) / QUAD_KEYS;

// The kernel that includes this defines it.
void count_key(Key key);

void count_quad(uvec4 quad) {
#if KEY_WORDS == 1
    for (int i = 0; i < 4; ++i) count_key(to_ordered(quad[i]));
#else
    count_key(to_ordered(quad.xy));
    count_key(to_ordered(quad.zw));
#endif
}

void count_keys(uint side, uint first, uint size) {
    // Keys before the first whole quad and after the last are read singly: all of them, if each straddles two.
    uint first_word = key_base(side) + first * uint(KEY_WORDS);
    uint head = first_word % uint(KEY_WORDS) != 0u ? size : min((0u - first_word) % 4u / uint(KEY_WORDS), size);
    uint quads = (size - head) / QUAD_KEYS;
    uint first_quad = divide_up(first_word, 4u);

    for (uint at = invocation_index(); at < quads; at += QUAD_BATCH * uint(GROUP_SIZE)) {
        uvec4 batch[QUAD_BATCH];
        ON_VALUE_SIDE(side, from, for (uint i = 0u; i < QUAD_BATCH; ++i)
            batch[i] = AT(key_quad_sides[from].quads, first_quad + min(at + i * uint(GROUP_SIZE), quads - 1u)))
        for (uint i = 0u; i < QUAD_BATCH; ++i)
            if (at + i * uint(GROUP_SIZE) < quads) count_quad(batch[i]);
    }
    for (uint at = invocation_index(); at < size - quads * QUAD_KEYS; at += uint(GROUP_SIZE))
        count_key(load_key(side, first + (at < head ? at : at + quads * QUAD_KEYS)));
}
