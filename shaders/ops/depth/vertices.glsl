// Loads the caller's vertices and transforms them to view space. Every expression is `precise`, so that all GPUs round
// alike. A corner is a place in the caller's index list, or without a list a vertex.
// Inputs: UNIFORM_ROW       rows 0-3 are the columns of the model-view matrix, and rows 4-7 those of the projection
//         LIST_BITS         16 or 32 for a list INPUT_INDICES into p_vertex_count vertices, and otherwise 0
//         HAS_TRANSFORMS    TRANSFORM_INDICES, p_transform_index_stride apart, index p_transform_count TRANSFORMS
//         HAS_RADII         RADII, p_radius_stride apart, make the vertices spheres
#include "ops/depth/positions.glsl"

const uint MODEL_VIEW = 0u;
const uint PROJECTION = 4u;

vec4 camera_vector(uint row) {
    return uintBitsToFloat(UNIFORM_ROW(row));
}

vec4 transform(uint matrix, vec3 point) {
    precise vec4 result = ((camera_vector(matrix) * point.x + camera_vector(matrix + 1u) * point.y) +
                           camera_vector(matrix + 2u) * point.z) + camera_vector(matrix + 3u);
    return result;
}

// Floats are compared by their bits, since GLSL lets a compiler assume that none is NaN.
const uint MAGNITUDE_BITS = 0x7FFFFFFFu;
const uint INFINITY_BITS = 0x7F800000u;

uint vertex_of(uint corner) {
#if LIST_BITS == 32
    return INPUT_INDICES(corner);
#elif LIST_BITS == 16
    return INPUT_INDICES(corner / 2u) >> (corner % 2u * 16u) & 0xFFFFu;
#else
    return corner;
#endif
}

#if HAS_TRANSFORMS
vec3 object_column(uint object, uint column) {
    uint at = 16u * object + 4u * column;
    return uintBitsToFloat(uvec3(TRANSFORMS(at), TRANSFORMS(at + 1u), TRANSFORMS(at + 2u)));
}

vec3 place_object(uint object, vec3 point) {
    precise vec3 result = ((object_column(object, 0u) * point.x + object_column(object, 1u) * point.y) +
                           object_column(object, 2u) * point.z) + object_column(object, 3u);
    return result;
}
#endif

struct ViewPoint {
    vec3 position;
    uint radius_bits;
    bool exists; // False for a vertex or a transform past the end.
};

// This has no branch, so that the loads of several vertices overlap. A missing vertex loads the first one.
ViewPoint view_point(uint corner) {
    uint vertex = vertex_of(corner);
    bool exists = LIST_BITS == 0 || vertex < p_vertex_count;
    vertex *= uint(exists);
    vec3 position = load_position(vertex);
#if HAS_TRANSFORMS
    uint object = TRANSFORM_INDICES(vertex * p_transform_index_stride);
    exists = all(bvec2(exists, object < p_transform_count));
    position = place_object(object * uint(exists), position);
#endif
#if HAS_RADII
    uint radius_bits = RADII(vertex * p_radius_stride);
#else
    uint radius_bits = 0u;
#endif
    return ViewPoint(transform(MODEL_VIEW, position).xyz, radius_bits, exists);
}
