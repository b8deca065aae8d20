// The merge path partition of pass p_pass. Each thread finds where one output tile begins in its left run. Groups
// overlap by one tile, so that each can check that its splits advance.
//
// Outputs: SPLITS, where each tile begins and ends in its left run. If they do not advance, the comparator contradicts
//          itself, so this sets BROKEN_PASSES(p_pass) and the pass only copies.
// Shared:  each thread's split
#include "merge_sort/run_pair.glsl"

shared uint splits[GROUP_SIZE];

// Each step of the search waits for memory, so it looks at several places at once.
const uint PROBES = uint(ITEMS);

// This is find_split of merge_staged.glsl, for runs in memory.
uint find_split(RunPair pair) {
    uint low = pair.diagonal - min(pair.diagonal, pair.right_length);
    uint last_right = pair.begin + pair.left_length + pair.diagonal - 1u;
    for (uint high = min(pair.diagonal, pair.left_length); low < high;) {
        uint places[PROBES];
        Item lefts[PROBES];
        Item rights[PROBES];
        for (uint probe = 0u; probe < PROBES; ++probe) {
            places[probe] = min(low + (probe + 1u) * divide_up(high - low, PROBES + 1u), high) - 1u;
            lefts[probe] = source_item(pair.begin + places[probe]);
            rights[probe] = source_item(last_right - places[probe]);
        }
        for (uint probe = 0u; probe < PROBES; ++probe) {
            if (places[probe] < high && item_less(rights[probe], lefts[probe])) high = max(places[probe], low);
            if (places[probe] < high) low = places[probe] + 1u;
        }
    }
    return low;
}

void main() {
    uint thread = invocation_index();
    uint count = element_count();
    uint tile = group_index() * (uint(GROUP_SIZE) - 1u) + thread;
    bool exists = tile < divide_up(count, p_tile_size);

    RunPair pair = run_pair_of(exists ? tile : 0u, count);
    uint split = find_split(pair);
    splits[thread] = split;
    barrier(); // The next tile's split is known.

    if (!exists || thread == uint(GROUP_SIZE) - 1u) return;
    uint next_split = is_last_tile_of(pair) ? pair.left_length : splits[thread + 1u];
    if (next_split - split > pair.tile_length) atomicOr(BROKEN_PASSES(p_pass), 1u);
    SPLITS(2u * tile) = split;
    SPLITS(2u * tile + 1u) = next_split;
}
