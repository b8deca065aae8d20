// The local sort of a hybrid radix sort. Two passes over the top digits have left short runs of keys with equal top
// digits, and this kernel sorts those runs in place, in TARGET.
//
// Tiles begin a span apart, and are longer than that. A tile owns the runs that begin in its span, and reads on to
// reach their ends. So it also reads keys that its neighbours are reordering, but uses only their top digits, which are
// the same throughout a run. Persistent groups stride through the tiles.
//
// Inputs:  LOCAL_SORT_PLAN, see pass_flags.glsl
// Outputs: a group that cannot sort a tile leaves it as it is and clears IS_SORTED. The ordinary passes then run.
// Shared memory:
//                  bin_words                 tile_memory
//     bin          each bin's count          -
//     rank         each bin's first slot     the elements' tags, by bin
//     exchange     each bin's first slot     the keys, and then the values, in sorted order
#include "include/count.glsl"
#include "onesweep/local_sort_bins.glsl"
#include "onesweep/local_sort_wide.glsl"
#include "onesweep/pass_flags.glsl"

struct Fetched {
    Key keys[ITEMS];
    // The keys just before the span, at its end, and just after the tile.
    Key edges[3];
};

void fetch(Tile tile, uint first, Spans spans, out Fetched fetched) {
    uint last = spans.count - 1u;
    uvec3 edges = min(uvec3(max(first, 1u) - 1u, first + spans.size - 1u, first + TILE_SIZE), last);
    WITH_KEY_BUFFER(TARGET, from, for (int i = 0; i < 3; ++i) fetched.edges[i] = load_stored_key(from, edges[i]);
                    FOR_EACH_ITEM(i) fetched.keys[i] = load_stored_key(from, min(first + position_of(tile, i), last)))
}

uint stride_of(Spans spans) {
    return gl_NumWorkGroups.x * spans.size;
}

// Sorts the group's tiles from `first` on, and advances that. Returns false in the whole group after a tile that the
// bins cannot sort.
bool sort_tiles_by_bins(Thread thread, inout uint first, Spans spans) {
    Tile tile = Tile(TILE_SIZE, uint(ITEMS), thread.index, uint(GROUP_SIZE));
    // The barrier after the first clearing of the bins puts this before any report.
    if (thread.index == 0u) bin_is_too_full = 0u;
    Fetched next;
    fetch(tile, first, spans, next);
    bool goes_on = true;
    while (goes_on && first < spans.count) {
        Key stored[ITEMS] = next.keys;
        uint first_run = run_of(next.edges[0], spans.leading_bit) + uint(first != 0u);
        uint last_run = run_of(next.edges[1], spans.leading_bit);
        bool is_cut_off = first + TILE_SIZE < spans.count && run_of(next.edges[2], spans.leading_bit) == last_run;
        OwnedRuns owned = OwnedRuns(first, spans.count, spans.leading_bit, first_run, last_run + 1u - first_run);

        make_opaque(tile);
        first += stride_of(spans);
        if (first < spans.count) fetch(tile, first, spans, next);
        // A tile that lies within one run owns nothing. For 64-bit keys, any_run_is_cut_off has checked the runs,
        // and sort_by_passes needs the bins to find the owned range.
        if (owned.runs != 0u)
            goes_on = (KEY_WORDS == 2 || (!is_cut_off && owned.runs <= MOST_RUNS)) && sort_by_bins(thread, tile, owned, stored);
    }
    return goes_on;
}

bool sort_tiles(Thread thread, uint first, Spans spans) {
#if KEY_WORDS == 1
    return sort_tiles_by_bins(thread, first, spans);
#else
    if (any_run_is_cut_off(thread, spans)) return false;
    while (first < spans.count) {
        if (!sort_tiles_by_bins(thread, first, spans))
            sort_by_passes(thread, first - stride_of(spans), spans.count, owned_range());
    }
    return true;
#endif
}

void main() {
    Spans spans = Spans(min(LOCAL_SORT_PLAN(LOCAL_SORT_SPAN), TILE_SIZE), element_count(), LOCAL_SORT_PLAN(LOCAL_SORT_BIT));
    uint first = group_index() * spans.size;
    if (spans.size == 0u || first >= spans.count) return;
    Thread thread;
    if (!this_thread(thread)) return;
    if (!sort_tiles(thread, first, spans) && thread.index == 0u) IS_SORTED(0u) = 0u;
}
