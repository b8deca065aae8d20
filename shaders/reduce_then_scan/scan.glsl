// Scans a table of counts that has a row for each tile or chunk, and a column for each digit value and thread.
#include "block/group_scan.glsl"

#if GROUP_SIZE != 256
#error "Each digit value has one thread."
#endif

// Scans rows [begin, end) of the column that starts at this word of temporary storage, and returns their sum.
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

// The top level also writes the pass's whole histogram to DIGIT_COUNTS, and its exclusive sums to DIGIT_OFFSETS.
void scan_top(Thread thread, uint table, uint rows) {
    uint total = scan_column(table + thread.index, 0u, rows);
    DIGIT_COUNTS(thread.index) = total;
    DIGIT_OFFSETS(thread.index) = group_exclusive_sum(thread, total);
}
