// Loads the caller's vertices and transforms them to view space. Every expression is `precise`, so that all GPUs round
// alike. A corner is a place in the caller's index list, or without a list a vertex.
// Inputs: UNIFORM_ROW       rows 0-3 are the columns of the model-view matrix, and rows 4-7 those of the projection
//         LIST_BITS         16 or 32 for a list INPUT_INDICES into p_vertex_count vertices, and otherwise 0
//         p_is_gathered     the vertex arrays have an entry for each corner of that list, from p_first_corner on
//         HAS_TRANSFORMS    TRANSFORM_INDICES, p_transform_index_stride apart, index p_transform_count TRANSFORMS
//         HAS_INSTANCES     in place of those indices, all p_vertex_count vertices come once for each transform
//         HAS_RADII         RADII, p_radius_stride apart, make the vertices spheres
#include "ops/depth/positions.glsl"
#if LIST_BITS != 0
#include "ops/depth/list.glsl"
#endif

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

// Returns the least float of 12 significant bits whose square is at least this. GPUs differ in a root's last bits, but
// such a square is exact, and so settles the rounding.
float root_rounded_up(uint square_bits) {
    const uint STEP = 0x1000u;
    float square = uintBitsToFloat(square_bits);
    uint bits = (floatBitsToUint(sqrt(square)) + STEP / 2u) & ~(STEP - 1u);
    precise float squared = uintBitsToFloat(bits) * uintBitsToFloat(bits);
    return uintBitsToFloat(bits + STEP * uint(squared < square));
}

// Returns Gershgorin's bound on how far the matrix stretches a length. It is exact where the columns are orthogonal.
float greatest_scale(uint object) {
    vec3 a = object_column(object, 0u);
    vec3 b = object_column(object, 1u);
    vec3 c = object_column(object, 2u);
    vec3 x = vec3(a.x, b.x, c.x);
    vec3 y = vec3(a.y, b.y, c.y);
    vec3 z = vec3(a.z, b.z, c.z);
    precise vec3 squares = (x * x + y * y) + z * z;
    precise vec3 products = abs((x * x.yzx + y * y.yzx) + z * z.yzx);
    precise vec3 sums = (squares + products) + products.zxy;
    uvec3 bits = floatBitsToUint(sums);
    // From 2^-100 to 2^126, nothing above meets a denormal or an infinity.
    return root_rounded_up(clamp(max(max(bits.x, bits.y), bits.z), 0x0D800000u, 0x7E800000u));
}
#endif

struct ViewPoint {
    vec3 position;
    uint radius_bits;
    bool exists; // False for a vertex or a transform past the end.
};

// This has no branch, so that the loads of several vertices overlap. A missing vertex loads the first one.
ViewPoint view_point(uint corner) {
    bool exists = true;
    uint vertex = corner;
#if LIST_BITS != 0
    uint listed = listed_vertex(p_first_corner + corner);
    exists = listed < p_vertex_count;
    vertex = mix(listed, corner, p_is_gathered != 0u) * uint(exists);
#elif HAS_INSTANCES
    vertex = corner % p_vertex_count;
#endif
    vec3 position = load_position(vertex);
#if HAS_INSTANCES
    uint object = corner / p_vertex_count;
#elif HAS_TRANSFORMS
    uint object = TRANSFORM_INDICES(vertex * p_transform_index_stride);
    exists = all(bvec2(exists, object < p_transform_count));
    object *= uint(exists);
#endif
#if HAS_RADII
    precise float radius = uintBitsToFloat(RADII(vertex * p_radius_stride));
#else
    float radius = 0.0;
#endif
#if HAS_TRANSFORMS
    position = place_object(object, position);
#endif
#if HAS_TRANSFORMS && HAS_RADII
    radius *= greatest_scale(object);
#endif
    return ViewPoint(transform(MODEL_VIEW, position).xyz, floatBitsToUint(radius), exists);
}
