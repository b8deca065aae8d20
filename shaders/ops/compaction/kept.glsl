// Gives each kept element of a span its place in the compacted output. Spans are so few that a group adds up the counts
// of all earlier ones itself, which saves a dispatch.
// Inputs: MASKS and SPAN_COUNTS. Only the first p_limit kept elements are written.
// Shared: the tile's masks, the place of each one's first kept element, and the number kept before the span
#include "block/group_scan.glsl"
#include "ops/compaction/spans.glsl"

shared uint masks[GROUP_SIZE];
shared uint first_places[GROUP_SIZE];
shared uint kept_before_span;

// The kernel defines this.
void write_element(uint element, uint place);

uint load_mask(Thread thread, uint first) {
    return first + 32u * thread.index < span_end() ? MASKS(first / 32u + thread.index) : 0u;
}

uint count_before_span(Thread thread) {
    if (thread.index == 0u) kept_before_span = 0u;
    uint sum = 0u;
    for (uint span = thread.index; span < group_index(); span += uint(GROUP_SIZE)) sum += SPAN_COUNTS(span);
    barrier(); // The total is zero before anyone adds to it.
    atomicAdd(kept_before_span, sum);
    barrier(); // Every part is added before the total is read.
    return kept_before_span;
}

void write_tile(Thread thread, uint first) {
    uint size = min(span_end() - first, TILE_SIZE);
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
    uint kept = count_before_span(thread);
    for (uint first = span_begin(); first < span_end(); first += TILE_SIZE) {
        uint first_place = kept + group_exclusive_sum(thread, uint(bitCount(mask)));
        masks[thread.index] = mask;
        first_places[thread.index] = first_place;
        mask = load_mask(thread, first + TILE_SIZE);
        barrier(); // Every mask and its first place are known before the elements look theirs up.
        write_tile(thread, first);
        kept = first_places[GROUP_SIZE - 1] + uint(bitCount(masks[GROUP_SIZE - 1]));
        barrier(); // The tile's masks and its scan are read before the next tile replaces them.
    }
    return min(kept, p_limit);
}

// Whether this thread is the one that reports the total.
bool ends_last_span(Thread thread) {
    return thread.index == 0u && span_end() == p_count;
}
