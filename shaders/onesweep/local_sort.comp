// Finishes a sort in place once the two top passes have gathered the keys into short runs of equal top digits.
//
// A tile owns the runs that begin in its span, and reads on past the span to reach their ends. A group that cannot
// sort a tile leaves it as it is and clears FINISHED, and the ordinary passes then sort everything.
//
// Tiles read elements that their neighbours are reordering. Only the top digits of those matter, which are the same
// throughout a run.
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

// Takes the group's tiles from `first` on, and moves that on. False in the whole group after one that it cannot sort.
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
        Share share = Share(first, spans.count, spans.leading_bit, first_run, last_run + 1u - first_run);

        make_opaque(tile);
        first += stride_of(spans);
        if (first < spans.count) fetch(tile, first, spans, next);
        // A tile that lies within one run owns nothing. Wide keys are not cut off here, and need their bins in any case.
        if (share.runs != 0u)
            goes_on = (KEY_WORDS == 2 || (!is_cut_off && share.runs <= MOST_RUNS)) && sort_by_bins(thread, tile, share, stored);
    }
    return goes_on;
}

bool sort_tiles(Thread thread, uint first, Spans spans) {
#if KEY_WORDS == 1
    return sort_tiles_by_bins(thread, first, spans);
#else
    if (any_run_is_cut_off(thread, spans)) return false;
    while (first < spans.count) {
        if (!sort_tiles_by_bins(thread, first, spans)) sort_by_passes(thread, first - stride_of(spans), spans.count, own_stretch());
    }
    return true;
#endif
}

void main() {
    Spans spans = Spans(LOCAL_SORT_PLAN(LOCAL_SORT_SPAN), element_count(), LOCAL_SORT_PLAN(LOCAL_SORT_BIT));
    uint first = group_index() * spans.size;
    if (spans.size == 0u || first >= spans.count) return;
    Thread thread;
    if (!this_thread(thread)) return;
    if (!sort_tiles(thread, first, spans) && thread.index == 0u) IS_SORTED(0u) = 0u;
}
