// Loads the caller's positions as floats.
// Inputs: POSITIONS, p_position_stride coordinates apart. POSITION_FORMAT is 0 for f32, 1 for f16 and 2 for unorm16.
#if POSITION_FORMAT == 0

vec3 load_position(uint vertex) {
    uint at = vertex * p_position_stride + p_base_positions;
    return uintBitsToFloat(uvec3(AT(positions_words, at), AT(positions_words, at + 1u), AT(positions_words, at + 2u)));
}

#else

#if POSITION_FORMAT == 1
// unpackHalf2x16 may take denormals for zeros.
float to_coordinate(uint bits) {
    uint magnitude = bits & 0x7FFFu;
    uint wide = (magnitude << 13) + (magnitude >= 0x7C00u ? 0x70000000u : 0x38000000u);
    if (magnitude < 0x400u) wide = floatBitsToUint(float(magnitude) * (1.0 / 16777216.0));
    return uintBitsToFloat(wide | (bits & 0x8000u) << 16);
}
#else
// GPUs differ in how they round a division. The factor is 1 / 65535.
float to_coordinate(uint bits) {
    precise float coordinate = float(bits & 0xFFFFu) * uintBitsToFloat(0x37800080u);
    return coordinate;
}
#endif

vec3 load_position(uint vertex) {
    uint at = vertex * p_position_stride;
    uint low = POSITIONS(at / 2u);
    uint high = POSITIONS(at / 2u + 1u);
    uvec3 bits = mix(uvec3(low, low >> 16, high), uvec3(low >> 16, high, high >> 16), bvec3(at % 2u != 0u));
    return vec3(to_coordinate(bits.x), to_coordinate(bits.y), to_coordinate(bits.z));
}

#endif
