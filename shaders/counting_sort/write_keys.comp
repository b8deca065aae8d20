// Writes the sorted keys from the counts alone. An invocation makes ITEMS consecutive words, and searches for the
// value of each run of equal keys in them.
#include "block/group_scan.glsl"
#include "counting_sort/values.glsl"
#include "include/count.glsl"

#if GROUP_SIZE != 256 || ITEMS % 4 != 0
#error "Each row has one invocation, which writes whole quads."
#endif

layout(std430, binding = BINDING_TARGET_KEYS) writeonly buffer TargetQuadBlock { uvec4 target_quads[]; };

const uint OWN_KEYS = uint(ITEMS) * WORD_KEYS;

shared uint row_begins[256];

// Also gives the position at which that value's keys end.
uint value_at(uint position, out uint end) {
    uint row = 0u;
    for (uint rows = ROWS / 2u; rows != 0u; rows /= 2u) row += rows * uint(row_begins[row + rows] <= position);
    uint in_row = position - row_begins[row];
    uint value = row * 256u;
    for (uint values = 128u; values != 0u; values /= 2u) value += values * uint(VALUE_ENDS(value + values - 1u) <= in_row);
    end = row_begins[row] + VALUE_ENDS(value);
    return value;
}

// The bits of an invocation's word that hold its keys from this one on.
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
    row_begins[thread.index] = group_exclusive_sum(thread, thread.index < ROWS ? DIGIT_COUNTS(ROW_COUNTS + thread.index) : 0u);
    barrier(); // Every row's beginning is known before anyone searches.

    uint span_end = min(span_begin + p_span, count);
    for (uint first = span_begin + thread.index * OWN_KEYS; first < span_end; first += uint(GROUP_SIZE) * OWN_KEYS) {
        uint keys = min(span_end - first, OWN_KEYS);
        uint words[ITEMS];
        make_words(first, keys, words);
        store_words(first / WORD_KEYS, keys, words);
    }
}
