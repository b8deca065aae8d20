// The first kernel of the merge sort. Each group sorts one tile: each thread sorts ITEMS items in registers by odd-even
// transposition, and the group then merges those runs in shared memory.
//
// Outputs: TARGET. It also clears the MAX_MERGE_PASSES words of BROKEN_PASSES.
// Shared:  `staged` holds the tile throughout, and thread_splits each thread's split during a merge.
#include "merge_sort/merge_staged.glsl"

#if ITEMS % 2 == 0
#error "Both sweeps of sort_own_items need the same number of pairs, so ITEMS must be odd."
#endif

// Only neighbours swap, which keeps ties in order.
void sort_own_items(uint total) {
    uint first = invocation_index() * uint(ITEMS);
    Item items[ITEMS];
    for (uint turn = 0u; turn < uint(ITEMS); ++turn) items[turn] = staged[first + turn];
    for (uint sweep = 0u; sweep < uint(ITEMS); ++sweep) {
        for (uint pair = 0u; pair < uint(ITEMS) / 2u; ++pair) {
            uint low = 2u * pair + (sweep & 1u);
            Item lower = items[low];
            Item upper = items[low + 1u];
            bool swaps = all(bvec2(first + low + 1u < total, item_less(upper, lower)));
            items[low] = choose(swaps, lower, upper);
            items[low + 1u] = choose(swaps, upper, lower);
        }
    }
    for (uint turn = 0u; turn < uint(ITEMS); ++turn) staged[first + turn] = items[turn];
}

void main() {
    uint thread = invocation_index();
    uint first = group_index() * TILE_SIZE;
    uint total = min(element_count() - first, TILE_SIZE);
    if (first == 0u && thread < MAX_MERGE_PASSES) BROKEN_PASSES(thread) = 0u;
    if (thread == 0u) splits_disagree = 0u;

#if BY_INDEX
    for (uint turn = 0u; turn < uint(ITEMS); ++turn) {
        uint position = turn * uint(GROUP_SIZE) + thread;
        staged[position] = first + min(position, total - 1u);
    }
#else
    Item fetched[ITEMS];
    fetch_items(first, total, first + total, total, fetched);
    stage_fetched(fetched);
#endif
    barrier(); // The tile is staged before each thread takes its consecutive items.
    sort_own_items(total);
    barrier(); // Every short run is sorted before the runs are merged.

    for (uint threads = 2u; threads / 2u * uint(ITEMS) < total; threads *= 2u) {
        uint run_length = threads / 2u * uint(ITEMS);
        uint begin = min((thread & ~(threads - 1u)) * uint(ITEMS), total);
        uint left_length = min(total - begin, run_length);
        merge_staged(begin, left_length, min(total - begin - left_length, run_length));
    }
    store_staged(first, total);
}
