// Keys and their digits. to_ordered (CUB's TwiddleIn) maps a stored key of any type, for either order, to an unsigned
// key that sorts upwards, and to_stored maps it back.
// Inputs:
//     KEY_WORDS                          1 or 2
//     p_flip_high, p_flip_low            XOR masks, for a sign and for descending order. A single word is the high one.
//     p_float_mask                       all ones for floats, and otherwise 0
//     p_high_word_first                  set for pairs, whose first member is the more significant
//     p_begin_bit, p_end_bit             the range of bits to compare
//     p_compared_low, p_compared_high    that range as a mask. A single word is the low one.
const uint RADIX = 256u;
const uint DIGIT_BITS = 8u;

// Returns a mask of the low `bits` bits. A plain shift by 32 would be undefined.
uint low_bits(uint bits) {
    return bits >= 32u ? 0xFFFFFFFFu : (1u << bits) - 1u;
}

uint sign_mask(uint word) {
    return uint(int(word) >> 31);
}

#if KEY_WORDS == 1

#define Key uint
const Key KEY_ONE = 1u;

// Negative floats fall as their bits rise, so this inverts all but their sign. It is its own inverse.
Key mirror_negatives(Key key) {
    return key ^ (sign_mask(key) & (p_float_mask >> 1));
}
Key to_ordered(Key stored) {
    return mirror_negatives(stored) ^ p_flip_high;
}
Key to_stored(Key key) {
    return mirror_negatives(key ^ p_flip_high);
}
Key compared_bits() {
    return p_compared_low;
}
bool key_less(Key a, Key b) {
    return a < b;
}
Key shift_down(Key key, uint bits) {
    return key >> bits;
}
Key shift_up(uint word, uint bits) {
    return word << bits;
}
// `bits` is less than the key's width.
Key rotate_up(Key key, uint bits) {
    return key << bits | key >> ((32u - bits) & 31u);
}
Key low_key_bits(uint bits) {
    return low_bits(bits);
}
uint low_word(Key key) {
    return key;
}
Key key_minus(Key a, Key b) {
    return a - b;
}
// Returns the number of the key's bits without leading zeros.
uint key_length(Key key) {
    return uint(findMSB(key) + 1);
}

// These read and write a key in an array of words, from word `first` on.
#define KEY_FROM(array, first) array(first)
#define KEY_INTO(array, first, key) array(first) = key

struct Digit {
    uint shift;
    uint mask;
};
Digit digit_at(uint shift, uint bits) {
    return Digit(shift, low_bits(bits));
}
uint digit_of(Key key, Digit digit) {
    return (key >> digit.shift) & digit.mask;
}

#else

// x is the low word.
#define Key uvec2
const Key KEY_ONE = uvec2(1u, 0u);

Key mirror_negatives(Key key) {
    return key ^ (sign_mask(key.y) & uvec2(p_float_mask, p_float_mask >> 1));
}
Key to_ordered(Key stored) {
    return mirror_negatives(mix(stored, stored.yx, bvec2(p_high_word_first != 0u))) ^ uvec2(p_flip_low, p_flip_high);
}
Key to_stored(Key key) {
    Key stored = mirror_negatives(key ^ uvec2(p_flip_low, p_flip_high));
    return mix(stored, stored.yx, bvec2(p_high_word_first != 0u));
}
Key low_key_bits(uint bits) {
    return uvec2(low_bits(bits), low_bits(max(bits, 32u) - 32u));
}
Key compared_bits() {
    return uvec2(p_compared_low, p_compared_high);
}
bool key_less(Key a, Key b) {
    return any(bvec2(a.y < b.y, all(bvec2(a.y == b.y, a.x < b.x))));
}
Key shift_down(Key key, uint bits) {
    Key words = mix(key, uvec2(key.y, 0u), bvec2(bits >= 32u));
    // The left shift takes two steps, since a shift by 32 is undefined.
    return uvec2((words.x >> (bits & 31u)) | (words.y << 1 << (31u - (bits & 31u))), words.y >> (bits & 31u));
}
Key shift_up(uint word, uint bits) {
    uint low = word << (bits & 31u);
    return bits >= 32u ? uvec2(0u, low) : uvec2(low, word >> 1 >> (31u - bits));
}
Key rotate_up(Key key, uint bits) {
    Key words = mix(key, key.yx, bvec2(bits >= 32u));
    return words << (bits & 31u) | words.yx >> 1 >> (31u - (bits & 31u));
}
uint low_word(Key key) {
    return key.x;
}
Key key_minus(Key a, Key b) {
    return a - b - uvec2(0u, uint(a.x < b.x));
}
uint key_length(Key key) {
    return uint(key.y != 0u ? findMSB(key.y) + 33 : findMSB(key.x) + 1);
}

#define KEY_FROM(array, first) uvec2(array(first), array((first) + 1u))
#define KEY_INTO(array, first, key) array(first) = key.x, array((first) + 1u) = key.y

// A digit may straddle the two words: `mask` covers its part in the first, `spill_mask` the rest.
struct Digit {
    bool in_high_word;
    uint shift;
    uint mask;
    uint spill_shift;
    uint spill_mask;
};
Digit digit_at(uint shift, uint bits) {
    uint room = 32u - (shift & 31u);
    return Digit(shift >= 32u, shift & 31u, low_bits(bits), room & 31u, low_bits(bits) & ~low_bits(room));
}
uint digit_of(Key key, Digit digit) {
    uint word = mix(key.x, key.y, digit.in_high_word);
    return ((word >> digit.shift) & digit.mask) | ((key.y << digit.spill_shift) & digit.spill_mask);
}

#endif

bool keys_need_transform() {
    return (p_flip_high | p_high_word_first) != 0u;
}

// An empty range takes one pass, in which every digit is 0.
uint pass_count() {
    return max(p_end_bit - p_begin_bit + DIGIT_BITS - 1u, DIGIT_BITS) / DIGIT_BITS;
}

Digit digit_of_pass(uint pass) {
    uint shift = p_begin_bit + pass * DIGIT_BITS;
    return digit_at(shift, min(DIGIT_BITS, p_end_bit - shift));
}
