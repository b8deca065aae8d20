// Scans a table of counts that has a row for each tile or chunk, and a column for each digit value.
#include "block/group_scan.glsl"

#if 256 % GROUP_SIZE != 0
#error "Every thread takes the same number of columns."
#endif

const uint COLUMNS = 256u;
const uint OWN_COLUMNS = COLUMNS / uint(GROUP_SIZE);

uint own_column(Thread thread, uint j) {
    return thread.index * OWN_COLUMNS + j;
}

// Scans rows [begin, end) of the column that starts at this word of temporary storage, and returns their sum.
uint scan_column(uint column, uint begin, uint end) {
    uint sum = 0u;
    for (uint row = begin; row < end; row += uint(ITEMS)) {
        uint counts[ITEMS];
        FOR_EACH_ITEM(i) counts[i] = AT(temp_words, column + min(row + i, end - 1u) * COLUMNS);
        FOR_EACH_ITEM(i) {
            if (row + i < end) {
                AT(temp_words, column + (row + i) * COLUMNS) = sum;
                sum += counts[i];
            }
        }
    }
    return sum;
}

// The top level also writes the pass's whole histogram to DIGIT_COUNTS, and its exclusive sums to DIGIT_OFFSETS.
void scan_top(Thread thread, uint table, uint rows) {
    uint totals[OWN_COLUMNS];
    uint own_total = 0u;
    for (uint j = 0u; j < OWN_COLUMNS; ++j) {
        totals[j] = scan_column(table + own_column(thread, j), 0u, rows);
        DIGIT_COUNTS(own_column(thread, j)) = totals[j];
        own_total += totals[j];
    }
    uint offset = group_exclusive_sum(thread, own_total);
    for (uint j = 0u; j < OWN_COLUMNS; ++j) {
        DIGIT_OFFSETS(own_column(thread, j)) = offset;
        offset += totals[j];
    }
}
