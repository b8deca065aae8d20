// Gives each kept element of a span its place in the compacted output.
// Inputs: MASKS and SUMS from cull.comp. Only the first p_limit kept elements are written.
// Shared: the tile's masks, the place of each one's first kept element, and that of scan/span.glsl
#include "ops/compaction/spans.glsl"

shared uint masks[GROUP_SIZE];
shared uint first_places[GROUP_SIZE];

// The kernel defines this.
void write_element(uint element, uint place);

uint load_mask(Thread thread, uint first) {
    return first + 32u * thread.index < span_end(p_count) ? MASKS(first / 32u + thread.index) : 0u;
}

void write_tile(Thread thread, uint first) {
    uint size = min(span_end(p_count) - first, TILE_SIZE);
    uint bit = 1u << (thread.index % 32u);
    for (uint at = thread.index; at < size; at += uint(GROUP_SIZE)) {
        uint mask = masks[at / 32u];
        uint place = first_places[at / 32u] + uint(bitCount(mask & (bit - 1u)));
        if (all(bvec2((mask & bit) != 0u, place < p_limit))) write_element(first + at, place);
    }
}

// Returns the number of elements that are written up to the span's end. The whole group calls it.
uint write_kept_elements(Thread thread) {
    uint mask = load_mask(thread, span_begin());
    uint kept = sum_of_earlier_spans(thread);
    for (uint first = span_begin(); first < span_end(p_count); first += TILE_SIZE) {
        uint first_place = running_exclusive_sum(thread, uint(bitCount(mask)), kept);
        masks[thread.index] = mask;
        first_places[thread.index] = first_place;
        mask = load_mask(thread, first + TILE_SIZE);
        barrier(); // The masks and places are written before they are read. The next scan's barriers lie before they are replaced.
        write_tile(thread, first);
    }
    return min(kept, p_limit);
}

// Whether this thread is the one that reports the total.
bool ends_last_span(Thread thread) {
    return thread.index == 0u && span_end(p_count) == p_count;
}
