// The last kernel of a counting sort. It writes the sorted keys from the counts alone, p_span of them in each group.
// A thread makes ITEMS consecutive words, and searches for the value of each run of equal keys in them.
//
// Inputs:  VALUE_ENDS and the high bytes' DIGIT_COUNTS, from scan_counts.comp
// Outputs: TARGET_KEYS
// Shared:  the position at which each high byte's keys begin
#include "block/group_scan.glsl"
#include "counting_sort/values.glsl"
#include "include/count.glsl"

#if GROUP_SIZE != 256 || ITEMS % 4 != 0
#error "Each high byte has one thread, which writes whole quads."
#endif

layout(std430, binding = BINDING_TARGET_KEYS) writeonly buffer TargetQuadBlock { uvec4 target_quads[]; };

const uint OWN_KEYS = uint(ITEMS) * WORD_KEYS;

shared uint high_begins[256];

// Returns the value of the key at this position of the result, and gives the position at which its run ends.
uint value_at(uint position, out uint end) {
    uint high = 0u;
    for (uint stride = HIGH_BYTES / 2u; stride != 0u; stride /= 2u) high += stride * uint(high_begins[high + stride] <= position);
    uint within_high = position - high_begins[high];
    uint value = high * 256u;
    for (uint stride = 128u; stride != 0u; stride /= 2u) value += stride * uint(VALUE_ENDS(value + stride - 1u) <= within_high);
    end = high_begins[high] + VALUE_ENDS(value);
    return value;
}

// Returns the bits of the thread's word `word` that hold its keys from number `key` on.
uint bits_from(uint key, uint word) {
    uint half_shift = uint(clamp(int(key) - int(word * WORD_KEYS), 0, int(WORD_KEYS))) * (KEY_BITS / 2u);
    return 0xFFFFFFFFu << half_shift << half_shift;
}

void make_words(uint first, uint keys, out uint words[ITEMS]) {
    uint end;
    uint same_keys = to_stored_keys(value_at(first, end) * EACH_KEY);
    FOR_EACH_ITEM(i) words[i] = same_keys;
    for (uint key = end - first; key < keys; key = max(end - first, key + 1u)) {
        uint change = same_keys ^ to_stored_keys(value_at(first + key, end) * EACH_KEY);
        FOR_EACH_ITEM(i) words[i] ^= change & bits_from(key, i);
        same_keys ^= change;
    }
}

void store_words(uint first_word, uint keys, uint words[ITEMS]) {
    if (p_base_target_keys % 4u == 0u && keys == OWN_KEYS) {
        for (uint i = 0u; i < uint(ITEMS); i += 4u)
            AT(target_quads, (p_base_target_keys + first_word + i) / 4u) = uvec4(words[i], words[i + 1u], words[i + 2u], words[i + 3u]);
        return;
    }
    FOR_EACH_ITEM(i) {
        uint kept = bits_from(keys, i);
        if (kept == 0u) TARGET_KEYS(first_word + i) = words[i];
        else if (kept != 0xFFFFFFFFu) TARGET_KEYS(first_word + i) = (words[i] & ~kept) | (TARGET_KEYS(first_word + i) & kept);
    }
}

void main() {
    uint count = element_count();
    uint span_begin = group_index() * p_span;
    if (span_begin >= count) return;
    Thread thread;
    this_thread(thread);
    high_begins[thread.index] = group_exclusive_sum(thread, thread.index < HIGH_BYTES ? DIGIT_COUNTS(HIGH_COUNTS + thread.index) : 0u);
    barrier(); // Every high byte's beginning is known before anyone searches.

    uint span_end = min(span_begin + p_span, count);
    for (uint first = span_begin + thread.index * OWN_KEYS; first < span_end; first += uint(GROUP_SIZE) * OWN_KEYS) {
        uint keys = min(span_end - first, OWN_KEYS);
        uint words[ITEMS];
        make_words(first, keys, words);
        store_words(first / WORD_KEYS, keys, words);
    }
}
