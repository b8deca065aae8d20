// A histogram in shared memory, with two 16-bit counters in each word.
// The kernel defines COUNTERS, their number, and COUNTER_WORD(index).
#include "block/group_scan.glsl"

const uint OWN_WORDS = (COUNTERS / 2u + uint(GROUP_SIZE) - 1u) / uint(GROUP_SIZE);

void clear_counters(Thread thread) {
    for (uint i = 0u; i < OWN_WORDS; ++i) COUNTER_WORD(i * uint(GROUP_SIZE) + thread.index) = 0u;
}

uint half_of(uint word, uint index) {
    return (word >> (index * 16u & 31u)) & 0xFFFFu;
}

uint counter_value(uint counter) {
    return half_of(COUNTER_WORD(counter / 2u), counter);
}

// Adds 0 or 1 to a counter, and returns [counter:16][its value before:16].
uint count_in(uint counter, uint amount) {
    return counter * 0x10000u + half_of(atomicAdd(COUNTER_WORD(counter / 2u), amount << (counter * 16u & 31u)), counter);
}

// Replaces each count by the sum of those before it. The whole group calls it, with a barrier before and after.
void scan_counters(Thread thread) {
    uint first = thread.index * OWN_WORDS;
    uint words[OWN_WORDS];
    uint halves = 0u;
    for (uint i = 0u; i < OWN_WORDS; ++i) halves += words[i] = COUNTER_WORD(first + i);
    // A product with this adds a word's halves up in the high one.
    const uint BOTH = 0x10001u;
    uint running = group_exclusive_sum(thread, halves * BOTH >> 16);
    for (uint i = 0u; i < OWN_WORDS; ++i) {
        COUNTER_WORD(first + i) = running * BOTH + (words[i] << 16);
        running += words[i] * BOTH >> 16;
    }
}
