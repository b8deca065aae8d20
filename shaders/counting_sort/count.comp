// The first kernel of a counting sort. It counts how often each stored value occurs. Shared memory has counters for only
// SLICE values, so each span of the keys is read by p_slices groups, one for each slice of the values.
//
// Inputs:  p_groups, the groups of all spans
// Outputs: one set of GLOBAL_COUNTS, with a counter for each stored value
//          For later kernels it resets the low bytes' DIGIT_COUNTS, TILE_COUNTER and p_status_words of STATUSES.
// Shared:  the counters of one slice, and which set they go to
#include "block/each_key.glsl"
#include "counting_sort/counters.glsl"
#include "counting_sort/values.glsl"
#include "include/count.glsl"

// The last counter takes the keys of other slices.
shared uint counts[SLICE + 1u];
shared uint zero_set;

uint slice_begin() {
    return group_index() % p_slices * SLICE;
}

void count_value(uint value) {
    atomicAdd(counts[min(value - slice_begin(), SLICE)], 1u);
}

// To block/each_key.glsl, a word of keys is one key.
void count_key(Key word) {
    for (uint part = 0u; part < WORD_KEYS; ++part) count_value(key_in(word, part));
}

// Clearing here saves a dispatch.
void clear_tables() {
    uint thread = group_index() * uint(GROUP_SIZE) + invocation_index();
    for (uint at = thread; at < p_status_words; at += p_groups * uint(GROUP_SIZE)) STATUSES(at) = 0x80000000u;
    if (thread < HIGH_COUNTS) DIGIT_COUNTS(thread) = 0u;
    if (thread == 0u) TILE_COUNTER(0u) = 0u;
}

// One thread of each group calls this. Their shares add up to one flip, so all of them read the same set.
uint take_zero_set() {
    uint share = group_index() == 0u ? SELECTOR_FLIP + 1u - p_groups : 1u;
    return atomicAdd(SELECTOR, share) / SELECTOR_FLIP;
}

void clear_set(uint set) {
    uint thread = group_index() * uint(GROUP_SIZE) + invocation_index();
    for (uint at = thread; at < p_values; at += p_groups * uint(GROUP_SIZE)) GLOBAL_COUNTS(set * p_values + at) = 0u;
}

void main() {
    uint thread = invocation_index();
    uint count = element_count();
    uint words = count / WORD_KEYS;
    uint span = group_index() / p_slices;
    uint span_words = divide_up(words, p_groups / p_slices * 32u) * 32u;
    uint first = min(span * span_words, words);

    uint taken_set = thread == 0u ? take_zero_set() : 0u;
    clear_tables();
    for (uint at = thread; at <= SLICE; at += uint(GROUP_SIZE)) counts[at] = 0u;
    barrier(); // Every count is zero before anyone adds.
    count_keys(first, min(words - first, span_words));
    if (span == 0u && thread < count % WORD_KEYS) count_value(key_in(SOURCE_KEYS(words), thread));
    if (thread == 0u) zero_set = taken_set;
    barrier(); // Every key is counted, and the set is known, before the counts are handed on.
    clear_set(1u - zero_set);
    for (uint at = thread; at < SLICE; at += uint(GROUP_SIZE))
        if (counts[at] != 0u) atomicAdd(GLOBAL_COUNTS(zero_set * p_values + slice_begin() + at), counts[at]);
}
