// The caller's positions as floats. POSITION_FORMAT is the number of a PositionFormat, and p_position_stride counts
// coordinates.
#if POSITION_FORMAT == 0

vec3 load_position(uint vertex) {
    uint at = vertex * p_position_stride + p_base_positions;
    return uintBitsToFloat(uvec3(AT(positions_words, at), AT(positions_words, at + 1u), AT(positions_words, at + 2u)));
}

#else

#if POSITION_FORMAT == 1
// unpackHalf2x16 may take denormals for zeros.
float to_coordinate(uint bits) {
    uint size = bits & 0x7FFFu;
    uint wide = (size << 13) + (size >= 0x7C00u ? 0x70000000u : 0x38000000u);
    if (size < 0x400u) wide = floatBitsToUint(float(size) * (1.0 / 16777216.0));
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
