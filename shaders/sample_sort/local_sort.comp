// Sorts one bucket: it gathers the pieces, counts the items in bins, and ranks each item within its bin.
// Nearly always the bucket fits the registers, and one linear mapping spreads it well enough. If the bins are
// uneven, it is counted again with a mapping between each two pivots (pivots.glsl). Bins of identical keys may be
// of any size (ties.glsl). If the bucket does not fit, or a bin still overflows, it is cut into slices of rising
// elements (slices.glsl), which are sorted in the same way.
//
// Inputs:  SPLITTERS, and GROUPED, PIECES and PLACES as tiles.glsl describes them
//          p_greatest_key_is_dropped: only dropped samples have that key, so the buckets that begin with it are empty
// Outputs: those of result.glsl, and with p_reports_count KEPT_COUNT
// Shared:  `memory` is used in turn by these phases.
//     gather   [ the offset of each head                                          | the bucket's mapping ]
//     a slice  [ the same | its samples | the pieces' beginnings | their offsets  | the bucket's mapping ]
//     count    [ each bin's first key, or pivots and their mappings    | counters | the bucket's mapping ]
//     rank     [ exchange buffer                                                  | its stored values    ]
#include "sample_sort/gather.glsl"
#include "sample_sort/pivots.glsl"
#include "sample_sort/slices.glsl"
#include "sample_sort/splitters.glsl"
#include "sample_sort/ties.glsl"

#if GROUP_SIZE * ITEMS + 7 > MEMORY_WORDS
#error "Shared memory has a word for each item, and room for a mapping"
#endif

// The sum of the pieces' beginnings, since all that lies before a piece in its tile belongs to earlier buckets.
shared uint bucket_start;
shared uint bucket_size;
shared bool needs_pivots;
// The first bucket, and the last that has elements, lack a splitter at one end. With MAPS_OPEN_BUCKETS they find
// their least and greatest key, which costs less than pivots.
shared bool is_open;
shared uint key_range[2];

// Leaves the bucket's start, its size, its heads and its mapping in shared memory.
void survey_bucket(Thread thread, Division division, uint bucket, uint pieces[OWN_TILES], out ListedPiece listed[OWN_TILES]) {
    if (is_last_thread(thread)) {
        Element low = splitter(division, bucket);
        Element high = splitter(division, bucket + 1u);
        store_mapping(BUCKET_MAPPING, mapping_between(low, high, uint(BINS)));
        needs_pivots = is_mostly_gaps(low, high);
        is_open = low.key != high.key && (bucket == 0u || high.key == GREATEST.key);
        key_range[0] = 0xFFFFFFFFu;
        key_range[1] = bucket_start = 0u;
        collisions = 0u;
    }
    clear_heads(thread);
    barrier(); // All that is added to is zero.

    uint before = 0u;
    for (uint i = 0u; i < OWN_TILES; ++i) before += piece_begin(pieces[i]);
    if (before != 0u) atomicAdd(bucket_start, before);
    list_pieces(thread, division, pieces, listed);
    for (uint i = 0u; i < OWN_TILES; ++i) set_heads(listed[i]);
    if (is_last_thread(thread)) bucket_size = min(listed[OWN_TILES - 1u].end, p_count);
    barrier(); // The heads and both sums are complete.
}

// Replaces the bucket's mapping by one between its own keys, which must be of one word. The whole group calls it.
void map_own_range(Thread thread, uint size, Element items[ITEMS]) {
    uvec2 own = uvec2(0xFFFFFFFFu, 0u);
    FOR_EACH_ITEM(i) {
        uint key = low_word(compared_key(items[i].key));
        own = mix(own, uvec2(min(own.x, key), max(own.y, key)), bvec2(IS_AMONG(i, size)));
    }
    atomicMin(key_range[0], own.x);
    atomicMax(key_range[1], own.y);
    barrier(); // Every key is within the range.
    if (thread.index == 0u) {
        BinMapping mapping = mapping_between(Element(Key(key_range[0]), 0u), Element(Key(key_range[1]), p_count), uint(BINS));
        store_mapping(BUCKET_MAPPING, mapping);
    }
    barrier(); // The mapping is stored before it is read.
}

// Counts a gathered bucket in the bins of its own mapping, and returns whether they will do. The whole group calls it.
bool count_by_mapping(Thread thread, uint size, Element items[ITEMS], out uint counted[ITEMS]) {
    barrier(); // The heads' offsets are read before the counters take their place.
    clear_counters(thread);
    barrier(); // The counters are zero before anyone adds to them.
    if (MAPS_OPEN_BUCKETS != 0 && is_open) map_own_range(thread, size, items);
    BinMapping mapping = load_mapping(BUCKET_MAPPING);
    bool tries_mapping = KEY_WORDS == 1 || !needs_pivots;
    FOR_EACH_ITEM(i) counted[i] = 0u;
    FOR_EACH_BATCH(batch, tries_mapping ? size : 0u) FOR_EACH_IN(i, batch)
        counted[i] = count_item(thread, mapped_bin(mapping, uint(BINS), items[i]), IS_AMONG(i, size));
    return is_spread(counted, tries_mapping ? most_collisions(size) : 0u);
}

void main() {
    Thread thread;
    if (!this_thread(thread)) return;
    Division division = division_of(element_count());
    if (group_index() >= division.buckets) return;
    // The first bucket and the last take longer, so they start early.
    uint bucket = group_index() == 0u ? 0u : division.buckets - group_index();
    bool is_last = bucket + 1u == division.buckets;
    // In a narrow view most buckets are empty, so they leave before they load a piece of every tile.
    if (p_greatest_key_is_dropped != 0u && !is_last && splitter(division, bucket).key == GREATEST.key) return;
    uint pieces[OWN_TILES];
    load_pieces(thread, division, bucket, pieces);

    uint done = 0u;
    uint most = CAPACITY;
    do {
        bool is_first_round = done == 0u && most == CAPACITY;
        if (!is_first_round) barrier(); // The round before has no more use for shared memory.
        ListedPiece listed[OWN_TILES];
        survey_bucket(thread, division, bucket, pieces, listed);
        uint size = opaque(bucket_size);
        if (thread.index == 0u && p_reports_count != 0u && is_last) KEPT_COUNT(0u) = bucket_start + size;
        bool is_sliced = size > most;
        if (is_sliced) size = find_slice(thread, listed, size, done, min(most, LARGEST_SLICE));
        if (size == 0u) return;

        Element items[ITEMS];
        uint counted[ITEMS];
        uint values[ITEMS];
        gather_items(thread, size, items, values);
        bool spread = count_by_mapping(thread, size, items, counted);
#if SETTLES_TIES
        if (!spread) spread = settle_ties(thread, size, items, counted);
#endif
        if (!spread) spread = count_by_pivots(thread, size, done + most, items, counted);
        if (spread) {
            sort_bins(thread, opaque(bucket_start) + done, size, items, values, counted);
            if (is_sliced) end_slice(thread);
            done += size;
        } else {
            // No bin overflows in a slice of LARGEST_BIN items, so the halving ends.
            most = size / 2u;
        }
    } while (done < bucket_size);
}
