// Keys of KEY_BITS bits, packed low end first, and the unsigned form that has their order.
const uint WORD_KEYS = 32u / KEY_BITS;
const uint KEY_MASK = (1u << KEY_BITS) - 1u;
// A 1 in each key of a word.
const uint EACH_KEY = 0xFFFFFFFFu / KEY_MASK;

// Negative floats count downwards. The sign stays, so this step is its own inverse.
uint mirror_narrow_negatives(uint word) {
    return word ^ (p_mirrored_bits * (word >> (KEY_BITS - 1u) & EACH_KEY));
}

// These two take each key of a word.
uint to_ordered_keys(uint stored) {
    return mirror_narrow_negatives(stored) ^ (p_flipped_bits * EACH_KEY);
}

uint to_stored_keys(uint ordered) {
    return mirror_narrow_negatives(ordered ^ (p_flipped_bits * EACH_KEY));
}

// Any number of the word's key will do.
uint key_in(uint word, uint number) {
    return word >> (number % WORD_KEYS * KEY_BITS) & KEY_MASK;
}
