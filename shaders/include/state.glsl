// The part of scratch through which one dispatch informs the next. src/plan/shader_interface.hpp maps it.
#include "include/access.glsl"

layout(std430, binding = BINDING_STATE) buffer StateBlock { uint state_words[]; };

#define STATE(index) AT(state_words, p_base_state + (index))

uint element_count() {
    return p_count_on_gpu != 0u ? STATE(STATE_COUNT) : p_count;
}
