// Each group numbers the heads in its span, from the count of those in earlier spans, and writes their runs.
// Neighbouring threads take neighbouring keys, so that their stores coalesce.
//
// Inputs:  MASKS and SUMS from mark.comp
// Outputs: those of output.glsl
// Shared:  the tile's masks, and that of span.glsl
#include "ops/runs/output.glsl"
#include "scan/span.glsl"

#if ITEMS != 16
#error "A mask fills half a word."
#endif

// Each word is [heads before it in the tile:16][mask:16].
shared uint ranked_masks[GROUP_SIZE];

uint load_mask(Thread thread, uint tile_begin, uint end) {
    uint first = tile_begin + thread.index * uint(ITEMS);
    return first < end ? MASKS(first / uint(ITEMS)) : 0u;
}

void write_runs(Thread thread, uint tile_begin, uint first_run) {
    uint own_bit = 1u << (thread.index % uint(ITEMS));
    uint masks[ITEMS];
    FOR_EACH_ITEM(i) masks[i] = ranked_masks[i * uint(GROUP_SIZE / ITEMS) + thread.index / uint(ITEMS)];
    Key keys[ITEMS];
    FOR_EACH_ITEM(i) keys[i] = Key(0u);
    // In place of a key that is no head, the tile's first is loaded. That needs neither a branch nor bandwidth.
    if (p_writes_keys != 0u)
        FOR_EACH_ITEM(i) keys[i] = key_at(tile_begin + mix(0u, i * uint(GROUP_SIZE) + thread.index, (masks[i] & own_bit) != 0u));
    FOR_EACH_ITEM(i) {
        if ((masks[i] & own_bit) != 0u) {
            uint run = first_run + (masks[i] >> 16) + uint(bitCount(masks[i] & (own_bit - 1u)));
            write_run(run, tile_begin + i * uint(GROUP_SIZE) + thread.index, keys[i]);
        }
    }
}

void main() {
    uint end = span_end(element_count());
    uint tile_begin = span_begin();
    if (tile_begin == end && group_index() != 0u) return;
    Thread thread;
    this_thread(thread);
    uint next_mask = load_mask(thread, tile_begin, end);
    uint runs = sum_of_earlier_spans(thread);

    for (; tile_begin < end; tile_begin += TILE_SIZE) {
        uint mask = next_mask;
        // The next tile's load starts before the barriers, so that it arrives meanwhile.
        next_mask = load_mask(thread, tile_begin + TILE_SIZE, end);
        uint first_run = runs;
        uint before = running_exclusive_sum(thread, uint(bitCount(mask)), runs) - first_run;
        ranked_masks[thread.index] = before << 16 | mask;
        barrier(); // The masks are written before they are read. The next scan's barriers lie before they are replaced.
        if (runs != first_run) write_runs(thread, tile_begin, first_run);
    }
    if (thread.index == 0u && end == element_count()) write_run_count(runs, end);
}
