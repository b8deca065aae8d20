// Narrow keys, packed into words from the low end up, and their ordered form, which is unsigned and sorts upwards.
// Inputs: KEY_BITS is 8 or 16. The masks of one key are p_flipped_bits, for a sign and for descending order, and
//     p_mirrored_bits, which for floats has all but the sign.
const uint WORD_KEYS = 32u / KEY_BITS;
const uint KEY_MASK = (1u << KEY_BITS) - 1u;
// Multiplying by this repeats a key throughout a word.
const uint EACH_KEY = 0xFFFFFFFFu / KEY_MASK;

// Negative floats fall as their bits rise, so this inverts all but their sign. It is its own inverse.
uint mirror_narrow_negatives(uint word) {
    return word ^ (p_mirrored_bits * (word >> (KEY_BITS - 1u) & EACH_KEY));
}

// These two convert all the keys of a word at once.
uint to_ordered_keys(uint stored) {
    return mirror_narrow_negatives(stored) ^ (p_flipped_bits * EACH_KEY);
}

uint to_stored_keys(uint ordered) {
    return mirror_narrow_negatives(ordered ^ (p_flipped_bits * EACH_KEY));
}

// Extracts a key from its word. `number` may be the key's position in the whole array.
uint key_in(uint word, uint number) {
    return word >> (number % WORD_KEYS * KEY_BITS) & KEY_MASK;
}
