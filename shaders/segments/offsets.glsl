// The caller's segment offsets, clamped to the count.
#include "include/state.glsl"

layout(std430, binding = BINDING_EXTRA) readonly buffer OffsetBlock { uint offset_words[]; };

uint segment_offset(uint segment, uint count) {
    return min(AT(offset_words, p_base_extra + segment), count);
}
