// Turns the table's counts into exclusive sums down each digit's column. One invocation for each digit value.
// A lower level scans SCAN_CHUNK rows a group and writes their sum as a row of the chunk table. The top level is
// one group, which also writes the pass's whole histogram and its digit offsets.
#include "include/group_scan.glsl"
#include "include/state.glsl"

const uint RADIX = 256u;

// Scans rows [begin, end) of the table that starts at `table`, and returns their sum.
uint scan_column(uint table, uint begin, uint end) {
    uint sum = 0u;
    for (uint row = begin; row < end; row += uint(ITEMS)) {
        uint counts[ITEMS];
        for (uint i = 0u; i < uint(ITEMS); ++i) counts[i] = STATE(table + min(row + i, end - 1u) * RADIX + seat.thread);
        for (uint i = 0u; i < uint(ITEMS); ++i) {
            if (row + i < end) {
                STATE(table + (row + i) * RADIX + seat.thread) = sum;
                sum += counts[i];
            }
        }
    }
    return sum;
}

void main() {
    take_seat();
    uint tiles = p_tile_capacity != 0u ? min(STATE(STATE_TILES), p_tile_capacity)
                                       : divide_up(element_count(), p_tile_size);
    bool has_chunks = p_chunk_table != 0u;

    if (p_mode == SCAN_LOWER) {
        uint begin = group_index() * SCAN_CHUNK;
        uint sum = scan_column(STATE_TABLE, begin, min(begin + SCAN_CHUNK, tiles));
        STATE(p_chunk_table + group_index() * RADIX + seat.thread) = sum;
    } else {
        uint rows = has_chunks ? divide_up(tiles, SCAN_CHUNK) : tiles;
        uint total = scan_column(has_chunks ? p_chunk_table : STATE_TABLE, 0u, rows);
        STATE(STATE_HISTOGRAMS + p_pass * RADIX + seat.thread) = total;
        STATE(STATE_OFFSETS + p_pass * RADIX + seat.thread) = group_exclusive_sum(total);
    }
}
