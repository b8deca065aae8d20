// An unstable counting sort in shared memory, with about two bins for each element of a tile.
// A word of bin_words is [odd bin:16][even bin:16]. Each half holds the bin's count, and after the scan its first slot.
// Inputs: SCAN_THREADS, which must equal GROUP_SIZE.
#include "block/group_scan.glsl"

// Each thread scans this many words. The number is odd, so that neighbouring lanes use different banks.
const uint BIN_WORDS_EACH = (uint(ITEMS) - 1u) | 1u;
const uint BINS = 2u * BIN_WORDS_EACH * uint(GROUP_SIZE);

shared uint bin_words[BINS / 2u];

uint half_of(uint word, uint bin) {
    return bitfieldExtract(word, int(bin % 2u * 16u), 16);
}

void clear_bins(Thread thread) {
    for (uint i = 0u; i < BIN_WORDS_EACH; ++i) bin_words[i * uint(GROUP_SIZE) + thread.index] = 0u;
}

// Counts an element. half_of(result, bin) is its rank in the bin.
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
