// Writes one tile of a merge pass, from the parts of two runs that the partition found for it.
#include "merge/run_pair.glsl"
#include "merge/staging.glsl"

void main() {
    uint tile = group_index();
    RunPair pair = run_pair_of(tile, element_count());
    uint split = STATE(STATE_TABLE + 2u * tile);
    uint next_split = STATE(STATE_TABLE + 2u * tile + 1u);
    if (STATE(STATE_BROKEN_PASSES + p_pass) != 0u) {
        split = min(pair.diagonal, pair.left_length);
        next_split = min(pair.diagonal + pair.tile_length, pair.left_length);
    }
    uint left_length = next_split - split;
    uint right = pair.begin + pair.left_length + pair.diagonal - split;

    if (invocation_index() == 0u) splits_disagree = false;
    load_staged(p_source_side, pair.begin + split, left_length, right, pair.tile_length);
    barrier(); // Both runs are staged before they are searched.
    merge_staged(0u, left_length, pair.tile_length - left_length);
    store_staged(p_source_side ^ 1u, tile * TILE_SIZE, pair.tile_length);
}
