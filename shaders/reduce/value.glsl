// What is reduced, and how two values combine. A value is a uvec4 of which WIDTH components count; compilers drop the
// rest. Words are encoded so that 0 is the identity of every reduction, and so that `min` is a `max`.
// Inputs: WIDTH, ADDS_FLOATS, FINDS_GREATEST, and for the last the key transform of key.glsl.
#include "include/key.glsl"

#define Value uvec4
const Value IDENTITY = Value(0u);

const uint MAGNITUDE = 0x7FFFFFFFu;
const uint FLOAT_INFINITY = 0x7F800000u;
const uint QUIET_NAN = 0x7FC00000u;
// This is -infinity as an ordered key, or in descending order +infinity.
const uint LEAST_ORDERED_FLOAT = 0x007FFFFFu;

// Floats are compared as integers, so no driver's treatment of NaN, zeros or denormals can show.
uint encode_word(uint stored) {
#if FINDS_GREATEST
    return mix(to_ordered(stored), 0u, (stored & MAGNITUDE & p_float_mask) > FLOAT_INFINITY);
#else
    return stored;
#endif
}

// Drivers differ in the bits of a NaN and in the sign of a zero, so a sum has only one of each.
uint decode_word(uint word) {
#if FINDS_GREATEST
    return to_stored(max(word, LEAST_ORDERED_FLOAT & p_float_mask));
#elif ADDS_FLOATS
    uint magnitude = word & MAGNITUDE;
    return magnitude > FLOAT_INFINITY ? QUIET_NAN : magnitude == 0u ? 0u : word;
#else
    return word;
#endif
}

uvec4 encode(uvec4 stored) {
    return uvec4(encode_word(stored.x), encode_word(stored.y), encode_word(stored.z), encode_word(stored.w));
}

Value combine(Value a, Value b) {
#if FINDS_GREATEST
    return max(a, b);
#elif ADDS_FLOATS
    precise vec4 sum = uintBitsToFloat(a) + uintBitsToFloat(b);
    return floatBitsToUint(sum);
#else
    return a + b;
#endif
}

Value combine_four(Value a, Value b, Value c, Value d) {
    return combine(combine(a, b), combine(c, d));
}

// These read and write a value whose components are the words `at` of an array. They use no loop, because NVIDIA's
// compiler keeps an array in memory if it feeds a `precise` sum.
const uvec4 COMPONENTS = uvec4(0u, 1u, 2u, 3u);
#define VALUE_FROM(array, at)                                                                                  \
    Value(array(at.x), WIDTH > 1u ? array(at.y) : 0u, WIDTH > 2u ? array(at.z) : 0u, WIDTH > 3u ? array(at.w) : 0u)
#define VALUE_INTO(array, at, value)                                                                           \
    array(at.x) = value.x;                                                                                     \
    if (WIDTH > 1u) array(at.y) = value.y;                                                                     \
    if (WIDTH > 2u) array(at.z) = value.z;                                                                     \
    if (WIDTH > 3u) array(at.w) = value.w

// Writes result number `index` to OUTPUT, in p_components words.
void write_result(uint index, Value value) {
    uint first = index * p_components;
    OUTPUT(first) = decode_word(value.x);
    if (WIDTH > 1u && p_components > 1u) OUTPUT(first + 1u) = decode_word(value.y);
    if (WIDTH > 2u && p_components > 2u) OUTPUT(first + 2u) = decode_word(value.z);
    if (WIDTH > 3u && p_components > 3u) OUTPUT(first + 3u) = decode_word(value.w);
}
