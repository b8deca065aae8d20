// Spreads a group's elements over more bins than that, in any order within a bin. Two 16-bit counts share a word.
// SCAN_THREADS must be the whole group.
#include "block/group_scan.glsl"

// Odd, so that neighbouring lanes' stretches begin in different banks.
const uint BIN_WORDS_EACH = (uint(ITEMS) - 1u) | 1u;
const uint BINS = 2u * BIN_WORDS_EACH * uint(GROUP_SIZE);

shared uint bin_words[BINS / 2u];

uint half_of(uint word, uint bin) {
    return bitfieldExtract(word, int(bin % 2u * 16u), 16);
}

void clear_bins(Thread thread) {
    for (uint i = 0u; i < BIN_WORDS_EACH; ++i) bin_words[i * uint(GROUP_SIZE) + thread.index] = 0u;
}

// half_of the result is the element's place in the bin.
uint enter_bin(uint bin) {
    return atomicAdd(bin_words[bin / 2u], 1u << (bin % 2u * 16u));
}

// Turns each count into the slot at which its bin begins. The whole group calls it, between barriers.
void scan_bins(Thread thread) {
    uint counts[BIN_WORDS_EACH];
    uint both_halves = 0u;
    for (uint i = 0u; i < BIN_WORDS_EACH; ++i) {
        counts[i] = bin_words[thread.index * BIN_WORDS_EACH + i];
        both_halves += counts[i];
    }
    uint next_slot = group_exclusive_sum(thread, (both_halves & 0xFFFFu) + (both_halves >> 16));
    for (uint i = 0u; i < BIN_WORDS_EACH; ++i) {
        uint upper_begin = next_slot + (counts[i] & 0xFFFFu);
        bin_words[thread.index * BIN_WORDS_EACH + i] = next_slot | (upper_begin << 16);
        next_slot = upper_begin + (counts[i] >> 16);
    }
}

uint bin_begin(uint bin) {
    return half_of(bin_words[bin / 2u], bin);
}
