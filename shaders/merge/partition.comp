// Finds where each output tile of a merge pass begins in its left run. Groups overlap by one tile, so that each
// can check that its splits advance. If they do not, the comparator contradicts itself and the pass only copies.
#include "merge/run_pair.glsl"

shared uint splits[GROUP_SIZE];

Item source_item(uint position) {
    Item item;
    for (uint word = 0u; word < uint(ITEM_WORDS); ++word)
        item.words[word] = ITEM_WORD(p_source_side, position * uint(ITEM_WORDS) + word);
    return item;
}

void main() {
    uint thread = invocation_index();
    uint count = element_count();
    uint tile = group_index() * (uint(GROUP_SIZE) - 1u) + thread;
    bool exists = tile < divide_up(count, TILE_SIZE);

    RunPair pair = run_pair_of(exists ? tile : 0u, count);
    uint split;
    FIND_SPLIT(split, source_item, pair.begin, pair.left_length, pair.right_length, pair.diagonal)
    splits[thread] = split;
    barrier(); // The next tile's split is known.

    if (!exists || thread == uint(GROUP_SIZE) - 1u) return;
    uint next_split = is_last_tile_of(pair) ? pair.left_length : splits[thread + 1u];
    if (next_split - split > pair.tile_length) atomicOr(STATE(STATE_BROKEN_PASSES + p_pass), 1u);
    STATE(STATE_TABLE + 2u * tile) = split;
    STATE(STATE_TABLE + 2u * tile + 1u) = next_split;
}
