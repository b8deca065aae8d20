// Takes one row's counts, and leaves zeros. Writes where each value ends within the row, and adds up rows and columns.
#include "block/group_scan.glsl"
#include "counting_sort/values.glsl"

#if GROUP_SIZE != 256
#error "Each value of a row has one invocation."
#endif

void main() {
    Thread thread;
    this_thread(thread);
    uint value = group_index() * 256u + thread.index;
    uint stored = key_in(to_stored_keys(value), 0u);
    uint count = GLOBAL_COUNTS(stored);
    GLOBAL_COUNTS(stored) = 0u;
    if (p_counts_low_bytes != 0u && count != 0u) atomicAdd(DIGIT_COUNTS(thread.index), count);
    uint end = group_exclusive_sum(thread, count) + count;
    VALUE_ENDS(value) = end;
    if (thread.index == 255u) DIGIT_COUNTS(ROW_COUNTS + group_index()) = end;
}
