// Scans columns of the table, one for each invocation.
#include "block/group_scan.glsl"

#if GROUP_SIZE != 256
#error "Each digit value has one invocation."
#endif

// Scans rows [begin, end) of the column that starts at this word of the state, and returns their sum.
uint scan_column(uint column, uint begin, uint end) {
    uint sum = 0u;
    for (uint row = begin; row < end; row += uint(ITEMS)) {
        uint counts[ITEMS];
        FOR_EACH_ITEM(i) counts[i] = AT(temp_words, column + min(row + i, end - 1u) * uint(GROUP_SIZE));
        FOR_EACH_ITEM(i) {
            if (row + i < end) {
                AT(temp_words, column + (row + i) * uint(GROUP_SIZE)) = sum;
                sum += counts[i];
            }
        }
    }
    return sum;
}

// The top level also writes the pass's whole histogram and its digit offsets.
void scan_top(Thread thread, uint table, uint rows) {
    uint total = scan_column(table + thread.index, 0u, rows);
    DIGIT_COUNTS(thread.index) = total;
    DIGIT_OFFSETS(thread.index) = group_exclusive_sum(thread, total);
}
