// One pass of the merge sort. A group stages the parts of two runs that make one output tile, merges them, and stores it.
//
// Inputs:  SPLITS and BROKEN_PASSES(p_pass), from partition.comp
//          With PREFETCH and a p_tile_stride other than 0, that many persistent groups stride through the tiles.
// Outputs: TARGET
// Shared:  `staged` holds the two parts end to end, and then the merged tile. thread_splits has each thread's split.
#include "merge_sort/merge_staged.glsl"
#include "merge_sort/run_pair.glsl"

uvec2 splits_of(uint tile) {
    return uvec2(SPLITS(2u * tile), SPLITS(2u * tile + 1u));
}

// Returns how many of the items are from the left run.
uint fetch_tile(RunPair pair, uvec2 splits, bool pass_is_broken, out Item fetched[ITEMS]) {
    if (pass_is_broken) splits = min(uvec2(pair.diagonal, pair.diagonal + pair.tile_length), pair.left_length);
    uint right = pair.begin + pair.left_length + pair.diagonal - splits.x;
    fetch_items(pair.begin + splits.x, splits.y - splits.x, right, pair.tile_length, fetched);
    return splits.y - splits.x;
}

void main() {
    uint count = element_count();
    uint last_tile = (count - 1u) / TILE_SIZE;
    bool pass_is_broken = BROKEN_PASSES(p_pass) != 0u;
    uint tile = group_index();
    uvec2 next_splits = splits_of(min(tile + p_tile_stride, last_tile));
    Item fetched[ITEMS];
    uint next_left_length = fetch_tile(run_pair_of(tile, count), splits_of(tile), pass_is_broken, fetched);

    bool has_next;
    do {
        uint first = tile * TILE_SIZE;
        uint total = min(count - first, TILE_SIZE);
        uint left_length = next_left_length;
        if (invocation_index() == 0u) splits_disagree = 0u;
        stage_fetched(fetched);

        tile += p_tile_stride;
        has_next = PREFETCH != 0 && p_tile_stride != 0u && tile <= last_tile;
        if (has_next) {
            next_left_length = fetch_tile(run_pair_of(tile, count), next_splits, pass_is_broken, fetched);
            next_splits = splits_of(min(tile + p_tile_stride, last_tile));
        }
        barrier(); // Both runs are staged before they are searched.
        merge_staged(0u, left_length, total - left_length);
        store_staged(first, total);
#if PREFETCH
        barrier(); // The tile has left shared memory before the next one enters.
#endif
    } while (has_next);
}
