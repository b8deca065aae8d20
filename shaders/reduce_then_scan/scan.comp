// The second kernel of a reduce-then-scan pass. It scans the counts of each digit value over the tiles, in place.
// With many tiles it takes two dispatches: first each group scans a chunk of SCAN_CHUNK tiles and writes their sums,
// and then the top level, a single group, scans those.
//
// Inputs:  p_is_top, p_has_chunks, TILE_COUNTS
// Outputs: TILE_COUNTS and CHUNK_COUNTS, as exclusive sums. DIGIT_COUNTS and DIGIT_OFFSETS, see scan.glsl.
// Shared:  only that of the group scan
#include "block/tile_range.glsl"
#include "reduce_then_scan/scan.glsl"

void main() {
    Thread thread;
    this_thread(thread);
    uint tiles = tile_count();

    if (p_is_top == 0u) {
        uint begin = group_index() * SCAN_CHUNK;
        for (uint j = 0u; j < OWN_COLUMNS; ++j) {
            uint sum = scan_column(p_base_tile_counts + own_column(thread, j), begin, min(begin + SCAN_CHUNK, tiles));
            CHUNK_COUNTS(group_index() * COLUMNS + own_column(thread, j)) = sum;
        }
    } else {
        bool has_chunks = p_has_chunks != 0u;
        scan_top(thread, has_chunks ? p_base_chunk_counts : p_base_tile_counts, has_chunks ? divide_up(tiles, SCAN_CHUNK) : tiles);
    }
}
