// The second kernel of a reduce-then-scan pass. Thread d scans the counts of digit value d over the tiles, in place.
// With many tiles it takes two dispatches: first each group scans a chunk of SCAN_CHUNK tiles and writes their sums,
// and then the top level, a single group, scans those.
//
// Inputs:  p_is_top, p_has_chunks, TILE_COUNTS
// Outputs: TILE_COUNTS and CHUNK_COUNTS, as exclusive sums. DIGIT_COUNTS and DIGIT_OFFSETS, see scan.glsl.
// Shared:  only that of the group scan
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
