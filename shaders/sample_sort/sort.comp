// Sorts one bucket. Nearly always the invocations hold all of it, and one ruler spreads it well enough over bins.
#define SCAN_THREADS uint(GROUP_SIZE)
#include "sample_sort/stage.glsl"

#include "sample_sort/result.glsl"

#include "sample_sort/held.glsl"
#include "sample_sort/pivots.glsl"
#include "sample_sort/slices.glsl"
#include "sample_sort/splitters.glsl"

// With more pairs in bins than this for each element, pivots cost less.
const uint MOST_PAIRS = 6u;
const uint BUCKET_RULER = uint(MEMORY_WORDS) - RULER_WORDS;

// The sum of the pieces' beginnings, since all that lies before a piece in its tile belongs to earlier buckets.
shared uint bucket_start;
shared uint bucket_size;
shared bool needs_pivots;

// Leaves the bucket's start, its size, its heads and its ruler in shared memory.
void survey_bucket(Thread thread, uint bucket) {
    bool is_last_thread = thread.index == uint(GROUP_SIZE) - 1u;
    uvec2 pieces[OWN_TILES];
    load_pieces(thread, bucket, pieces);
    if (is_last_thread) {
        Element low = splitter(bucket);
        Element high = splitter(bucket + 1u);
        store_ruler(BUCKET_RULER, ruler_between(low, high, uint(BINS)));
        needs_pivots = is_mostly_gaps(low, high);
        bucket_start = 0u;
        crowding = 0u;
    }
    clear_heads(thread);
    clear_counters(thread);
    barrier(); // All that is added to is zero.

    for (uint i = 0u; i < OWN_TILES; ++i)
        if (pieces[i].x != 0u) atomicAdd(bucket_start, pieces[i].x);
    Stretch stretches[OWN_TILES];
    list_pieces(thread, pieces, stretches);
    for (uint i = 0u; i < OWN_TILES; ++i) mark_head(stretches[i]);
    if (is_last_thread) bucket_size = stretches[OWN_TILES - 1u].end;
    barrier(); // The heads and both sums are complete.
}

void count_by_ruler(Thread thread, uint size, Element held[ITEMS], out uint tickets[ITEMS]) {
    Ruler ruler = load_ruler(BUCKET_RULER);
    FOR_EACH_ITEM(i) tickets[i] = 0u;
    FOR_EACH_OF(i, size) tickets[i] = draw_ticket(ruled_bin(ruler, uint(BINS), held[i]));
}

void main() {
    Thread thread;
    if (!this_thread(thread)) return;
    // The first bucket and the last full one have no splitter near one end, so they are slow, and start early.
    uint bucket = group_index() == 0u ? 0u : p_buckets - group_index();
    if (p_greatest_key_is_dropped != 0u && bucket + 1u != p_buckets && splitter(bucket).key == GREATEST.key) return;
    survey_bucket(thread, bucket);
    uint size = opaque(bucket_size);
    if (thread.index == 0u && p_reports_count != 0u && bucket + 1u == p_buckets) KEPT_COUNT(0u) = bucket_start + size;
    if (size == 0u) return;

    Element held[ITEMS];
    uint tickets[ITEMS];
    bool is_held = size <= HELD;
    bool spread = false;
    if (is_held) {
        load_held(thread, size, held);
        bool tries_ruler = KEY_WORDS == 1 || !needs_pivots;
        count_by_ruler(thread, tries_ruler ? size : 0u, held, tickets);
        spread = is_spread(tickets, tries_ruler ? MOST_PAIRS * HELD : 0u);
    }
    uint done = 0u;
    uint most = LARGEST_SLICE;
    do {
        if (!spread) {
            if (!is_held) size = hold_slice(thread, bucket, bucket_size, done, most, held);
            count_by_pivots(thread, size, done + most, held, tickets);
            spread = is_spread(tickets, OVERFULL);
        }
        // No bin of a slice of LARGEST_BIN elements overflows.
        most = spread ? LARGEST_SLICE : min(size / 2u, LARGEST_SLICE);
        if (spread) {
            sort_bins(thread, opaque(bucket_start) + done, size, held, tickets);
            if (!is_held) end_slice(thread);
            done += max(size, 1u);
        }
        is_held = spread = false;
    } while (done < bucket_size);
}
