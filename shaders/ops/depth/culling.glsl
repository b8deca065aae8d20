// Frustum culling in clip space. Points without a radius take a shorter form of the same test.
// Inputs: p_reach              1 + the cull margin, as a float. The sides lie at |x|, |y| = p_reach * w.
//         p_z_size_mask        0 to ignore the near and far planes, and otherwise MAGNITUDE_BITS
//         p_greatest_z_bits    the sign bit if z runs from 0 to w, and all ones if it runs from -w
#include "ops/depth/vertices.glsl"

#if CORNERS == 1 && !HAS_RADII

bool is_visible(ViewPoint point) {
    vec4 clip = transform(PROJECTION, point.position);
    precise float reach = uintBitsToFloat(p_reach) * clip.w;
    uvec4 bits = floatBitsToUint(clip);
    // A negative reach or a NaN has greater bits than infinity.
    bool within_sides = all(bvec2(max(bits.x & MAGNITUDE_BITS, bits.y & MAGNITUDE_BITS) < floatBitsToUint(reach),
                                  floatBitsToUint(reach) <= INFINITY_BITS));
    // On the floats' bits, these test |z| <= w unless the mask is 0, and for a range from 0 to w that z is not negative.
    return all(bvec4(point.exists, within_sides, (bits.z & p_z_size_mask) <= bits.w, bits.z <= p_greatest_z_bits));
}

#else

// Uniform rows 8 and 9 hold how fast each plane's value grows with a radius.
const uint SLOPES = 8u;
const uint ALL_PLANES = 0x7Fu;
// Not every GPU keeps denormals, so they count as 0.
const uint LEAST_NORMAL_BITS = 0x00800000u;

uint not_above_zero(float value) {
    return uint(floatBitsToUint(value) - LEAST_NORMAL_BITS > INFINITY_BITS - LEAST_NORMAL_BITS);
}

uint below_zero_or_nan(float value) {
    uint bits = floatBitsToUint(value);
    return uint(all(bvec2(bits > INFINITY_BITS, (bits & MAGNITUDE_BITS) >= LEAST_NORMAL_BITS)));
}

// Returns a bit for each plane that the vertex's sphere lies outside of: [far][near][eye][four sides].
uint planes_missed(ViewPoint point) {
    vec4 clip = transform(PROJECTION, point.position);
    float near_w = p_greatest_z_bits == 0xFFFFFFFFu ? clip.w : 0.0;
    precise float reach = uintBitsToFloat(p_reach) * clip.w;
    precise vec4 sides = vec4(reach + clip.x, reach - clip.x, reach + clip.y, reach - clip.y);
    precise vec3 ends = vec3(clip.w, near_w + clip.z, clip.w - clip.z);
#if HAS_RADII
    // An infinite radius becomes the greatest float, since a slope may be 0.
    float radius = uintBitsToFloat(point.radius_bits - uint(point.radius_bits == INFINITY_BITS));
    sides += radius * camera_vector(SLOPES);
    ends += radius * camera_vector(SLOPES + 1u).xyz;
#endif
    uint missed_ends = below_zero_or_nan(ends.y) | below_zero_or_nan(ends.z) << 1;
    uint missed = not_above_zero(sides.x) | not_above_zero(sides.y) << 1 | not_above_zero(sides.z) << 2 |
                  not_above_zero(sides.w) << 3 | not_above_zero(ends.x) << 4 | (missed_ends & p_z_size_mask) << 5;
    return missed | ALL_PLANES * uint(!point.exists);
}

bool is_visible(ViewPoint point) {
    return planes_missed(point) == 0u;
}

#endif
