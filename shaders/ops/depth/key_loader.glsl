// The key loader of a depth sort (include/stored_keys.glsl has the interface). load_key_of transforms an element's
// vertices to view space, culls it, and gives the bits of its depth. finish_key turns those into the sort key.
// The sample sort and onesweep/loading_histogram.comp call both themselves. For other algorithms, the kernels of
// ops/compaction/ call them and write the keys.
//
// Inputs: CORNERS          the vertices of an element, 1, 3 or 6. It has the depth of their mean.
//         CULLS            elements outside the frustum are left out
//         HAS_LIVE_POINTS  so are an instance's points from LIVE_POINTS on
//         MARKS_FRONT      keys get p_front_bit unless their depth is negative
//         p_by_distance    the depth is the squared distance from the eye, and otherwise z XOR p_depth_sign
//         p_is_quantised   the key counts steps from p_depth_of_key_0, and is otherwise the depth as a float
//         p_key_scale      steps for each unit of depth, as a float, or with RELATIVE_STEPS for each 2^32 of its bits
//         p_farthest_key   the last step, or unquantised the greatest NaN, which a NaN depth gets
#include "ops/depth/culling.glsl"
#include "include/group.glsl"
#include "include/key.glsl"

// Returns the bits of the depth as a float, or those of a NaN for a missing vertex.
uint depth_bits(vec3 view, bool exists) {
    precise float squared = (view.x * view.x + view.y * view.y) + view.z * view.z;
    uint bits = floatBitsToUint(view.z) ^ p_depth_sign;
    if (p_by_distance != 0u) bits = floatBitsToUint(squared);
    return bits | (MAGNITUDE_BITS * uint(!exists));
}

#if CORNERS == 1

bool load_key_of(uint element, out Key loaded) {
    ViewPoint point = view_point(element);
    loaded = depth_bits(point.position, point.exists);
#if HAS_LIVE_POINTS
    if (element % p_vertex_count >= LIVE_POINTS(0u)) return false;
#endif
    return CULLS == 0 || is_visible(point);
}

#else

// The corners have names, since NVIDIA's compiler keeps an array in memory if it feeds a `precise` sum.
struct Triangle {
    ViewPoint a;
    ViewPoint b;
    ViewPoint c;
};

Triangle triangle_at(uint corner) {
    return Triangle(view_point(corner), view_point(corner + 1u), view_point(corner + 2u));
}

bool corners_exist(Triangle triangle) {
    return all(bvec3(triangle.a.exists, triangle.b.exists, triangle.c.exists));
}

bool load_key_of(uint element, out Key loaded) {
    Triangle first = triangle_at(uint(CORNERS) * element);
    Triangle last = CORNERS == 3 ? first : triangle_at(uint(CORNERS) * element + 3u);
    precise vec3 sum = (first.a.position + first.b.position) + first.c.position;
    if (CORNERS == 6) sum = ((sum + last.a.position) + last.b.position) + last.c.position;
    // GPUs differ in how they round a division. The factor is 1 / 3 or 1 / 6.
    precise vec3 middle = sum * uintBitsToFloat(CORNERS == 3 ? 0x3EAAAAABu : 0x3E2AAAABu);
    loaded = depth_bits(middle, all(bvec2(corners_exist(first), corners_exist(last))));
    if (CULLS == 0) return true;

    // Most elements that are visible show that at their first corner, which saves projecting the others.
    uint missed_by_all = planes_missed(first.a);
    if (missed_by_all != 0u) missed_by_all &= planes_missed(first.b) & planes_missed(first.c);
    if (CORNERS == 6 && missed_by_all != 0u) missed_by_all &= planes_missed(last.a) & planes_missed(last.b) & planes_missed(last.c);
    return missed_by_all == 0u;
}

#endif

#if RELATIVE_STEPS
// The bits of a float rise about as its logarithm does.
uint step_of(uint bits) {
    uint steps;
    uint fraction;
    umulExtended(uint(max(int(bits), int(p_depth_of_key_0))) - p_depth_of_key_0, p_key_scale, steps, fraction);
    return steps;
}
#else
uint step_of(uint bits) {
    // `opaque` stops the two operations from being fused. `precise` would too, but NVIDIA's compiler would then
    // put the caller's array of keys in memory.
    uint difference = opaque(floatBitsToUint(uintBitsToFloat(bits) - uintBitsToFloat(p_depth_of_key_0)));
    return uint(clamp(uintBitsToFloat(difference) * uintBitsToFloat(p_key_scale), 0.0, 2147483648.0));
}
#endif

// Returns the bits of a float for 32-bit keys, and a step number for fewer bits. Keys rise with depth, and to_ordered
// reverses them later for back to front.
Key finish_key(Key loaded) {
    // GPUs differ in the bits of a NaN, the sign of a zero, and whether they keep denormals.
    uint key = loaded;
    if ((loaded & INFINITY_BITS) == 0u) key = 0u;
    if (p_is_quantised != 0u) key = min(step_of(key), p_farthest_key);
    if ((loaded & MAGNITUDE_BITS) > INFINITY_BITS) key = p_farthest_key;
#if MARKS_FRONT
    // These are the bits of the negative floats from the least normal one to infinity.
    if (loaded - 0x80800000u > INFINITY_BITS - 0x00800000u) key |= p_front_bit;
#endif
    return key;
}
