// Turns the table's counts into exclusive sums down each digit's column.
// A lower level scans SCAN_CHUNK rows a group and writes their sum as a chunk's row. The top level is one group.
#include "block/tile_range.glsl"
#include "reduce_then_scan/scan.glsl"

const uint RADIX = 256u;

void main() {
    Thread thread;
    this_thread(thread);
    uint tiles = tile_count();

    if (p_is_top == 0u) {
        uint begin = group_index() * SCAN_CHUNK;
        uint sum = scan_column(p_base_tile_counts + thread.index, begin, min(begin + SCAN_CHUNK, tiles));
        CHUNK_COUNTS(group_index() * RADIX + thread.index) = sum;
    } else {
        bool has_chunks = p_has_chunks != 0u;
        scan_top(thread, has_chunks ? p_base_chunk_counts : p_base_tile_counts, has_chunks ? divide_up(tiles, SCAN_CHUNK) : tiles);
    }
}
