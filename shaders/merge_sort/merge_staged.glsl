// Merges two runs within a staged tile along the merge path, like CUB's BlockMergeSort.
#include "merge_sort/staging.glsl"

shared uint thread_splits[GROUP_SIZE];
shared uint splits_disagree;

// Returns how many of the first `diagonal` merged items come from the left run, which wins ties. The answer lies
// within both runs whatever the comparator says.
uint find_split(uint begin, uint left_length, uint right_length, uint diagonal) {
    uint low = diagonal - min(diagonal, right_length);
    uint last_right = begin + left_length + diagonal - 1u;
    for (uint high = min(diagonal, left_length); low < high;) {
        uint middle = (low + high) / 2u;
        bool right_is_first = item_less(staged[last_right - middle], staged[begin + middle]);
        high = mix(high, middle, right_is_first);
        low = mix(middle + 1u, low, right_is_first);
    }
    return low;
}

Item staged_or_last(uint place) {
    return staged[min(place, TILE_SIZE - 1u)];
}

// Merges two adjacent staged runs in place, ITEMS items a thread. The whole group calls it, after a barrier,
// and it ends with one. If the comparator contradicts itself, neighbours may take an item twice or not at all:
// then the tile stays as it is, so that nothing is lost.
void merge_staged(uint begin, uint left_length, uint right_length) {
    uint thread = invocation_index();
    uint total = left_length + right_length;
    uint diagonal = min(thread * uint(ITEMS) - begin, total);
    uint split = find_split(begin, left_length, right_length, diagonal);
    thread_splits[thread] = split;

    uint left = begin + split;
    uint right = begin + left_length + diagonal - split;
    uint left_end = begin + left_length;
    uint right_end = begin + total;
    // What is taken after both runs have ended goes past the tile's end.
    Item left_head = staged_or_last(left);
    Item right_head = staged_or_last(right);
    Item merged[ITEMS];
    for (uint turn = 0u; turn < uint(ITEMS); ++turn) {
        bool right_is_less = item_less(right_head, left_head);
        bool takes_right = all(bvec2(right < right_end, any(bvec2(left >= left_end, right_is_less))));
        merged[turn] = choose(takes_right, left_head, right_head);
        uint next_place = mix(left, right, takes_right) + 1u;
        left = mix(next_place, left, takes_right);
        right = mix(right, next_place, takes_right);
        Item next = staged_or_last(next_place);
        left_head = choose(takes_right, next, left_head);
        right_head = choose(takes_right, right_head, next);
    }
    barrier(); // Every split is known, and nobody reads the runs any more.
    if (diagonal + uint(ITEMS) < total && left - begin != thread_splits[min(thread + 1u, uint(GROUP_SIZE) - 1u)])
        atomicOr(splits_disagree, 1u);
    barrier(); // The whole group agrees on whether to keep the merge.
    if (splits_disagree == 0u) {
        for (uint turn = 0u; turn < uint(ITEMS); ++turn) staged[thread * uint(ITEMS) + turn] = merged[turn];
    }
    barrier(); // The merged run is complete before it is read.
}
