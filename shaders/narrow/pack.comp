// Packs the keys of WIDENED into PACKED again, in the stored form. One thread writes each word, and preserves the parts
// that get no key: those past the count, and with p_has_indices those whose INDICES are all ones.
#include "narrow/window.glsl"

void pack_word(uint word, uint count) {
    uint bits = 0u;
    uint kept = 0u;
    for (uint part = 0u; part < WORD_KEYS; ++part) {
        uint at = min(word * WORD_KEYS + part, count - 1u);
        bool has_key = word * WORD_KEYS + part < count;
        if (p_has_indices != 0u) has_key = has_key && INDICES(p_first_key + at) != 0xFFFFFFFFu;
        bits |= (WIDENED(at) & KEY_MASK) << (part * KEY_BITS);
        if (!has_key) kept |= KEY_MASK << (part * KEY_BITS);
    }
    bits = to_stored_keys(bits);
    if (kept != 0u) bits = (bits & ~kept) | (PACKED(word) & kept);
    if (kept != 0xFFFFFFFFu) PACKED(word) = bits;
}

void main() {
    uint count = window_count();
    for (uint i = 0u; i < uint(ITEMS) / WORD_KEYS; ++i) {
        uint word = tile_begin() / WORD_KEYS + i * uint(GROUP_SIZE) + invocation_index();
        if (word * WORD_KEYS < count) pack_word(word, count);
    }
}
