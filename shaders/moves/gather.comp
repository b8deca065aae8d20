// Gathers or copies elements of p_element_words words each. Each thread takes single words, so that accesses coalesce.
//
// Inputs:  SOURCE, of p_source_count elements. With p_has_indices, element i is left out if INDICES(i) is past those.
//          With p_follows_indices it comes from that index, and otherwise from i.
// Outputs: TARGET
// Shared:  none
#include "moves/span.glsl"

void main() {
    uint begin = span_begin();
    uint words = span_size() * p_element_words;
    for (uint at = invocation_index(); at < words; at += uint(GROUP_SIZE)) {
        uint element = begin + at / p_element_words;
        uint index = p_has_indices != 0u ? INDICES(element) : element;
        uint origin = p_follows_indices != 0u ? index : element;
        if (index < p_source_count) TARGET(begin * p_element_words + at) = SOURCE(origin * p_element_words + at % p_element_words);
    }
}
