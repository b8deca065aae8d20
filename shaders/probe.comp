// Measures the subgroup width, since drivers report widths that they do not run.
#include "include/access.glsl"
#include "include/subgroup.glsl"

layout(std430, binding = BINDING_KEYS) writeonly buffer WidthBlock { uint width_words[]; };

void main() {
    uvec2 lanes = subgroup_ballot(true);
    if (invocation_index() == 0u) AT(width_words, p_base_keys) = uint(bitCount(lanes.x) + bitCount(lanes.y));
}
