// Finds where each output tile of a merge pass begins in its left run. Groups overlap by one tile, so that each
// can check that its splits advance. If they do not, the comparator contradicts itself and the pass only copies.
#include "merge_sort/run_pair.glsl"

shared uint splits[GROUP_SIZE];

// Each step waits for memory, so it looks at several places at once.
const uint PROBES = uint(ITEMS);

// How many of the first `diagonal` merged items come from the left run, which wins ties. The answer lies within
// both runs whatever the comparator says.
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
