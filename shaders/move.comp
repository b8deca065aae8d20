// Moves payloads and records of p_words words each, one word an invocation, so that accesses coalesce.
#include "include/group.glsl"
#include "include/state.glsl"

layout(std430, binding = BINDING_KEYS) readonly buffer SourceBlock { uint source_words[]; };
layout(std430, binding = BINDING_BACK_KEYS) writeonly buffer TargetBlock { uint target_words[]; };
layout(std430, binding = BINDING_VALUES) readonly buffer IndexBlock { uint index_words[]; };

void main() {
    // With segments, only the elements that lie in one take part.
    uint range_begin = p_count_on_gpu != 0u ? STATE(STATE_RANGE_BEGIN) : 0u;
    uint range_end = p_count_on_gpu != 0u ? STATE(STATE_RANGE_END) : p_count;
    uint begin = max(group_index() * p_span, range_begin);
    uint end = min((group_index() + 1u) * p_span, range_end);
    if (begin >= end) return;

    uint window_begin = (begin - p_source_first) * p_words;
    for (uint at = invocation_index(); at < (end - begin) * p_words; at += uint(GROUP_SIZE)) {
        uint word = begin + at;
        if (p_mode == MOVE_COPY) {
            word = AT(source_words, p_base_keys + window_begin + at);
        } else if (p_mode == MOVE_GATHER) {
            // Falling segment offsets can leave any number here.
            uint origin = min(AT(index_words, p_base_values + begin + at / p_words), range_end - 1u);
            word = AT(source_words, p_base_keys + origin * p_words + at % p_words);
        }
        AT(target_words, p_base_back_keys + window_begin + at) = word;
    }
}
