// Finishes a sort in place once the two top passes have gathered the keys into short runs of equal top digits.
//
// A tile owns the runs that begin in its span, and reads on past the span to reach their ends. A group that cannot
// sort a tile leaves it as it is and clears FINISHED, and the ordinary passes then sort everything.
//
// Tiles read elements that their neighbours are reordering. Only the top digits of those matter, which are the same
// throughout a run.
#define SCAN_THREADS uint(GROUP_SIZE)
#include "include/count.glsl"
#include "onesweep/finish_bins.glsl"
#include "onesweep/finish_wide.glsl"
#include "onesweep/orders.glsl"

struct Fetched {
    Key keys[ITEMS];
    // The keys just before the span, at its end, and just after the tile.
    Key edges[3];
};

void fetch(Tile tile, uint first, Spans spans, out Fetched fetched) {
    uint last = spans.count - 1u;
    uvec3 edges = min(uvec3(max(first, 1u) - 1u, first + spans.size - 1u, first + TILE_SIZE), last);
    ON_KEY_SIDE(TARGET, from, for (int i = 0; i < 3; ++i) fetched.edges[i] = load_stored_key(from, edges[i]);
                FOR_EACH_ITEM(i) fetched.keys[i] = load_stored_key(from, min(first + position_of(tile, i), last)))
}

uint next_of_group(uint first, Spans spans) {
    return first + gl_NumWorkGroups.x * spans.size;
}

// Takes the group's tiles from `first` on. False in the whole group at one that it cannot sort, with `first` there.
bool sort_tiles_by_bins(Seat seat, inout uint first, Spans spans) {
    Tile tile = Tile(TILE_SIZE, uint(ITEMS), seat.thread, uint(GROUP_SIZE));
    Fetched next;
    fetch(tile, first, spans, next);
    bool goes_on = true;
    while (goes_on && first < spans.count) {
        Key stored[ITEMS] = next.keys;
        uint first_run = run_of(next.edges[0], spans.leading_bit) + uint(first != 0u);
        uint last_run = run_of(next.edges[1], spans.leading_bit);
        // Wide keys have been checked beforehand.
        bool is_cut_off = KEY_WORDS == 1 && first + TILE_SIZE < spans.count && run_of(next.edges[2], spans.leading_bit) == last_run;
        Share share = Share(first, spans.count, spans.leading_bit, first_run, last_run + 1u - first_run);

        renew(tile);
        uint next_first = next_of_group(first, spans);
        if (next_first < spans.count) fetch(tile, next_first, spans, next);
        // A tile that lies within one run owns nothing.
        if (share.runs != 0u) goes_on = !is_cut_off && sort_by_bins(seat, tile, share, stored);
        if (goes_on) first = next_first;
    }
    return goes_on;
}

bool sort_tiles(Seat seat, uint first, Spans spans) {
#if KEY_WORDS == 1
    return sort_tiles_by_bins(seat, first, spans);
#else
    if (any_run_is_cut_off(seat, spans)) return false;
    for (; first < spans.count; first = next_of_group(first, spans)) {
        if (!sort_tiles_by_bins(seat, first, spans)) sort_by_passes(seat, first, spans.count, own_stretch());
    }
    return true;
#endif
}

void main() {
    Spans spans = Spans(FINISH_ORDERS(FINISH_SPAN), element_count(), FINISH_ORDERS(FINISH_BIT));
    uint first = group_index() * spans.size;
    if (spans.size == 0u || first >= spans.count) return;
    Seat seat;
    bool is_finished = take_seat(seat) && sort_tiles(seat, first, spans);
    if (!is_finished && seat.thread == 0u) FINISHED(0u) = 0u;
}
