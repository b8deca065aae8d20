// One onesweep pass over a byte of 8- or 16-bit keys, which puts their positions in order.
// Each element is a single word, with the digit of the pass on top:
//
//     in a tile of the first pass    [low byte:8][position in the tile:16][high byte:8]
//     after the first pass           [high byte:8][position:24]
//     after the second               [0:8][position:24]
//
// Inputs: HOLDS_POSITIONS is set in the first pass. DIGIT_COUNTS is the histogram of this pass's byte.
//         With DROPS_KEYS the keys are loading_histogram.comp's, one to a word, and otherwise they are packed.
// Shared: see onesweep/scatter.glsl
#include "narrow/form.glsl"
#include "onesweep/scatter.glsl"

#if HOLDS_POSITIONS

Key to_element(uint key, uint position) {
    return key << 24 | position << 8 | key >> 8;
}

#ifdef DROPS_KEYS

uint stored_index(uint index) {
    return index;
}

Key to_tile_key(Key stored, uint position) {
    return mix(to_element(key_in(to_ordered_keys(stored), 0u), position), DROPPED_KEY, stored == DROPPED_KEY);
}

#else

uint stored_index(uint index) {
    return index / WORD_KEYS;
}

// A tile begins at the start of a word, so the position in the tile also selects the key in its word.
Key to_tile_key(Key stored, uint position) {
    return to_element(key_in(to_ordered_keys(stored), position), position);
}

#endif

Key to_output_key(Key key, uint tile_first) {
    return (key << 24) + tile_first + (key >> 8 & 0xFFFFu);
}

#else

uint stored_index(uint index) {
    return index;
}

Key to_tile_key(Key stored, uint position) {
    return stored;
}

Key to_output_key(Key key, uint tile_first) {
    return key & 0xFFFFFFu;
}

#endif

shared uint dominant_digit;

void main() {
    report_kept_count();
    Thread thread;
    if (!this_thread(thread)) return;
    if (thread.index == 0u) dominant_digit = NO_DOMINANT_DIGIT;
    PerDigit counts = all_zero();
    if (owns_digits(thread)) {
        for (uint j = 0u; j < OWNED_DIGITS; ++j) counts.of[j] = DIGIT_COUNTS(owned_digit(thread, j));
    }
    PerDigit offsets = sums_before(thread, counts);
    for (uint j = 0u; j < OWNED_DIGITS; ++j)
        if (counts.of[j] > element_count() / 4u) atomicMin(dominant_digit, owned_digit(thread, j));
    barrier(); // The dominant digit is known, and the scan is read before the next one.
    scatter_tiles(thread, HOLDS_POSITIONS != 0 ? 0u : STATUS_PARITY, Pass(0u, 0u, SOURCE, false, true, dominant_digit), offsets, tile_count());
}
