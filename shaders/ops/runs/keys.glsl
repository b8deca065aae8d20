// The keys whose runs are found. A head is the first key of a run. A mask has a bit for each of ITEMS keys, which is
// set for the heads.
// Inputs: SOURCE. With IS_NARROW its keys are packed, with p_key_bits each.
#include "include/count.glsl"
#include "include/key.glsl"
#include "scan/words.glsl"

// A narrow key comes in the top bits of a word, where its sign is the word's.
Key key_at(uint position) {
#if IS_NARROW
    uint word_keys = 32u / p_key_bits;
    return SOURCE(position / word_keys) >> (position % word_keys * p_key_bits) << (32u - p_key_bits);
#else
    return KEY_FROM(SOURCE, position * uint(KEY_WORDS));
#endif
}

bool bits_differ(Key a, Key b) {
    return ((a ^ b) & compared_bits()) != Key(0u);
}

bool keys_differ(Key a, Key b) {
    return bits_differ(to_ordered(a), to_ordered(b));
}
