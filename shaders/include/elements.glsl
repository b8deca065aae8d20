// Keys and values in memory. Side 0 is where the result belongs and side 1 is scratch.
// Indices count from the start of the bound window.
#include "include/access.glsl"
#include "include/key.glsl"

// Runs `statement` with `name` as a constant that stands for the side, for the functions below. Put whole loops
// in it: NVIDIA looks a block up again at each access whose side is not a constant.
#define ON_VALUE_SIDE(side, name, statement)                                                                   \
    if ((side) == 0u) { const uint name = 0u; statement; } else { const uint name = 1u; statement; }

layout(std430, binding = BINDING_KEYS) buffer KeyBlock { uint words[]; } key_sides[2];

uint key_base(uint side) {
    return side == 1u ? p_base_back_keys : p_base_keys;
}

#if KEY_WORDS == 1

#define ON_KEY_SIDE(side, name, statement) ON_VALUE_SIDE(side, name, statement)

Key load_stored_key(uint side, uint index) {
    return AT(key_sides[side].words, key_base(side) + index);
}
void store_stored_key(uint side, uint index, Key stored) {
    AT(key_sides[side].words, key_base(side) + index) = stored;
}

#else

// The same memory again: one 8-byte access is faster than two, but the caller's offset may not allow it.
layout(std430, binding = BINDING_KEYS) buffer KeyPairBlock { uvec2 pairs[]; } key_pair_sides[2];

const uint UNALIGNED_SIDE_0 = 2u;

#define ON_KEY_SIDE(side, name, statement)                                                                     \
    if ((side) == 0u && (p_base_keys & 1u) != 0u) { const uint name = UNALIGNED_SIDE_0; statement; }           \
    else ON_VALUE_SIDE(side, name, statement)

Key load_stored_key(uint side, uint index) {
    if (side != UNALIGNED_SIDE_0) return AT(key_pair_sides[side & 1u].pairs, key_base(side) / 2u + index);
    uint word = p_base_keys + 2u * index;
    return uvec2(AT(key_sides[0].words, word), AT(key_sides[0].words, word + 1u));
}
void store_stored_key(uint side, uint index, Key stored) {
    if (side != UNALIGNED_SIDE_0) {
        AT(key_pair_sides[side & 1u].pairs, key_base(side) / 2u + index) = stored;
    } else {
        AT(key_sides[0].words, p_base_keys + 2u * index) = stored.x;
        AT(key_sides[0].words, p_base_keys + 2u * index + 1u) = stored.y;
    }
}

#endif

// For single accesses: these take any side.
Key load_key(uint side, uint index) {
    Key stored;
    ON_KEY_SIDE(side, from, stored = load_stored_key(from, index))
    return to_ordered(stored);
}
void store_key(uint side, uint index, Key key) {
    ON_KEY_SIDE(side, to, store_stored_key(to, index, to_stored(key)))
}

#if HAS_VALUES

layout(std430, binding = BINDING_VALUES) buffer ValueBlock { uint words[]; } value_sides[2];

uint value_base(uint side) {
    return side == 1u ? p_base_back_values : p_base_values;
}
uint load_value(uint side, uint index) {
    return AT(value_sides[side].words, value_base(side) + index);
}
void store_value(uint side, uint index, uint value) {
    AT(value_sides[side].words, value_base(side) + index) = value;
}

#endif
