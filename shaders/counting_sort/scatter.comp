// For a counting sort with indices: one onesweep pass over a byte of the keys, which puts their positions in order.
// Each element is a single word, with the digit of the pass on top:
//
//     in a tile of the first pass    [low byte:8][position in the tile:16][high byte:8]
//     after the first pass           [high byte:8][position:24]
//     after the second               [0:8][position:24]
//
// Inputs: HOLDS_POSITIONS is set in the first pass. DIGIT_COUNTS is the histogram of this pass's byte.
// Shared: see onesweep/scatter.glsl
#include "counting_sort/values.glsl"
#include "onesweep/scatter.glsl"

#if HOLDS_POSITIONS

uint stored_index(uint index) {
    return index / WORD_KEYS;
}

// A tile begins at the start of a word, so the position in the tile also selects the key in its word.
Key to_tile_key(Key stored, uint position) {
    uint key = key_in(to_ordered_keys(stored), position);
    return key << 24 | position << 8 | key >> 8;
}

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
    scatter_tiles(thread, HOLDS_POSITIONS != 0 ? 0u : STATUS_PARITY, Pass(0u, 0u, SOURCE, false, dominant_digit), offsets, tile_count());
}
