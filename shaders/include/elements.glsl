// Keys and values in memory. Side 0 is where the result belongs and side 1 is scratch.
// Indices count from the start of the bound window.
#include "include/access.glsl"
#include "include/key.glsl"

layout(std430, binding = BINDING_KEYS) buffer KeyBlock { uint words[]; } key_sides[2];

uint key_base(uint side) {
    return side == 0u ? p_base_keys : p_base_back_keys;
}

#if KEY_WORDS == 1

Key load_stored_key(uint side, uint index) {
    return AT(key_sides[side].words, key_base(side) + index);
}
void store_stored_key(uint side, uint index, Key stored) {
    AT(key_sides[side].words, key_base(side) + index) = stored;
}

#else

// The same memory again: one 8-byte access is faster than two, but the caller's offset may not allow it.
layout(std430, binding = BINDING_KEYS) buffer KeyPairBlock { uvec2 pairs[]; } key_pair_sides[2];

Key load_stored_key(uint side, uint index) {
    uint base = key_base(side);
    if ((base & 1u) == 0u) return AT(key_pair_sides[side].pairs, base / 2u + index);
    return uvec2(AT(key_sides[side].words, base + 2u * index), AT(key_sides[side].words, base + 2u * index + 1u));
}
void store_stored_key(uint side, uint index, Key stored) {
    uint base = key_base(side);
    if ((base & 1u) == 0u) {
        AT(key_pair_sides[side].pairs, base / 2u + index) = stored;
    } else {
        AT(key_sides[side].words, base + 2u * index) = stored.x;
        AT(key_sides[side].words, base + 2u * index + 1u) = stored.y;
    }
}

#endif

Key load_key(uint side, uint index) {
    return to_ordered(load_stored_key(side, index));
}
void store_key(uint side, uint index, Key key) {
    store_stored_key(side, index, to_stored(key));
}

#if HAS_VALUES

layout(std430, binding = BINDING_VALUES) buffer ValueBlock { uint words[]; } value_sides[2];

uint value_base(uint side) {
    return side == 0u ? p_base_values : p_base_back_values;
}
uint load_value(uint side, uint index) {
    return AT(value_sides[side].words, value_base(side) + index);
}
void store_value(uint side, uint index, uint value) {
    AT(value_sides[side].words, value_base(side) + index) = value;
}

#endif
