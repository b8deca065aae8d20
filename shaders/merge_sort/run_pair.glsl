// The two runs that a merge pass joins, and one output tile's part of them.
// Inputs: a run has p_run_tiles tiles, a power of two, of p_tile_size items.
#include "merge_sort/items.glsl"

struct RunPair {
    uint begin;
    uint left_length;
    uint right_length;
    // The tile covers these merged items, counted from `begin`.
    uint diagonal;
    uint tile_length;
};

RunPair run_pair_of(uint tile, uint count) {
    uint run_length = p_run_tiles * p_tile_size;
    uint begin = (tile & ~(2u * p_run_tiles - 1u)) * p_tile_size;
    uint left_length = min(count - begin, run_length);
    uint right_length = min(count - begin - left_length, run_length);
    uint first = tile * p_tile_size;
    return RunPair(begin, left_length, right_length, first - begin, min(count - first, p_tile_size));
}

bool is_last_tile_of(RunPair pair) {
    return pair.diagonal + pair.tile_length == pair.left_length + pair.right_length;
}
