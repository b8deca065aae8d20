// Onesweep's first kernel, for keys that it also writes. A key loader makes them, or they are stored ones that an odd
// number of passes must find in the alternate buffer. histogram.glsl has the other outputs and the shared memory.
//
// Inputs:  the key loader, and p_span elements for each group
// Outputs: TARGET_KEYS, in input order. An element that the loader drops gets DROPPED_KEY, and is not counted.
//          LOADED_COUNT, the number of all elements, and KEPT_COUNT, that of the elements not dropped
#include "include/count.glsl"
#include "onesweep/histogram.glsl"

// Takes every GROUP_SIZE-th element from `first` on.
void write_and_count(uint first, uint end) {
    Key keys[ITEMS];
    uint kept = 0u;
    uint position = first; // See `load_keys` in sample_sort/partition.comp.
    FOR_EACH_ITEM(i) {
        if (load_key_of(min(position, end - 1u), keys[i])) kept |= 1u << i;
        position += uint(GROUP_SIZE);
    }
    FOR_EACH_ITEM(i) {
        uint element = first + i * uint(GROUP_SIZE);
        bool is_kept = (kept >> i & 1u) != 0u;
        Key stored = is_kept ? finish_key(keys[i]) : Key(DROPPED_KEY);
        if (element >= end) continue;
        KEY_INTO(TARGET_KEYS, element * uint(KEY_WORDS), stored);
        if (is_kept) count_key(to_ordered(stored));
    }
}

void main() {
    uint count = element_count();
    // Groups are launched for the cap. The first one runs even for no element, since it then writes the outputs.
    uint spans = max(divide_up(count, p_span), 1u);
    if (group_index() >= spans) return;
    uint first = group_index() * p_span;
    uint size = min(count - first, p_span);
    clear_counts();
    for (uint at = invocation_index(); at < size; at += uint(GROUP_SIZE * ITEMS)) write_and_count(first + at, first + size);
    if (!add_to_totals(first, size, spans)) return;
    uint kept = scan_totals();
    if (invocation_index() == 0u) {
        LOADED_COUNT(0u) = count;
        KEPT_COUNT(0u) = kept;
    }
}
