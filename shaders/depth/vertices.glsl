// The caller's positions in view space. Every expression is `precise`, so that all GPUs round alike.
#include "include/state.glsl"

layout(std430, binding = BINDING_EXTRA) readonly buffer PositionBlock { uint position_words[]; };
layout(std430, binding = BINDING_SECOND_EXTRA) readonly buffer ListBlock { uint list_words[]; };

// Float bits. Rows 0-3: the model-view matrix's columns. Rows 4-7: the projection's.
// Row 8: 1 + margin, the depth of key 0, keys for each unit of depth.
layout(location = TABLE_LOCATION) uniform uvec4 camera[TABLE_ROWS];

const uint DEPTH_TILE = uint(GROUP_SIZE) * uint(ITEMS);
const uint MASK_WORDS = DEPTH_TILE / 32u;

vec4 camera_row(uint row) {
    return uintBitsToFloat(camera[row]);
}

vec4 transform(uint matrix, vec3 point) {
    precise vec4 result = ((camera_row(matrix) * point.x + camera_row(matrix + 1u) * point.y) +
                           camera_row(matrix + 2u) * point.z) + camera_row(matrix + 3u);
    return result;
}

// By its bits: GLSL lets a compiler assume that no float is NaN.
bool is_nan(float value) {
    return (floatBitsToUint(value) & 0x7FFFFFFFu) > 0x7F800000u;
}

uint vertex_of(uint element) {
    return (p_mode & DEPTH_HAS_LIST) != 0u ? AT(list_words, p_base_second_extra + element) : element;
}

// False for a vertex past the end of the positions.
bool load_view_position(uint vertex, out vec3 view) {
    view = vec3(0.0);
    if (vertex >= p_vertex_count) return false;
    uint at = p_base_extra + vertex * p_words;
    uvec3 bits = uvec3(AT(position_words, at), AT(position_words, at + 1u), AT(position_words, at + 2u));
    view = transform(0u, uintBitsToFloat(bits)).xyz;
    return true;
}
