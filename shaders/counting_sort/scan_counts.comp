// The second kernel of a counting sort. Each group scans the counts of the 256 values that have one high byte.
//
// Inputs:  the set of GLOBAL_COUNTS that count.comp has filled
// Outputs: VALUE_ENDS, the inclusive sums within each high byte
//          DIGIT_COUNTS for the high bytes, and with p_counts_low_bytes also for the low bytes
// Shared:  only that of the group scan
#include "block/group_scan.glsl"
#include "counting_sort/counters.glsl"
#include "counting_sort/values.glsl"

#if GROUP_SIZE != 256
#error "Each low byte has one thread."
#endif

void main() {
    Thread thread;
    this_thread(thread);
    uint value = group_index() * 256u + thread.index;
    uint stored = key_in(to_stored_keys(value), 0u);
    uint count = GLOBAL_COUNTS(filled_set() * p_values + stored);
    if (p_counts_low_bytes != 0u && count != 0u) atomicAdd(DIGIT_COUNTS(thread.index), count);
    uint end = group_exclusive_sum(thread, count) + count;
    VALUE_ENDS(value) = end;
    if (thread.index == 255u) DIGIT_COUNTS(HIGH_COUNTS + group_index()) = end;
}
