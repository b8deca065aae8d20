// Each group takes a span of p_span words, tile by tile, and each thread consecutive words of a tile.
// Inputs: p_span, and p_window_first, the word at which the bound window begins. SUMS has a word for each span.
// Shared: that of the group scan, and the tile's sum.
#include "block/group_scan.glsl"
#include "include/count.glsl"
#include "scan/words.glsl"

uint span_begin() {
    return group_index() * p_span - p_window_first;
}

// A span past the count ends where it begins.
uint span_end() {
    uint count = element_count();
    return span_begin() + min(count - min(group_index() * p_span, count), p_span);
}

ThreadPart part_of(Thread thread, uint tile_begin, uint end) {
    return ThreadPart(tile_begin + thread.index * uint(ITEMS), 4u, end);
}

shared uint tile_sum;

// Returns the sum over the threads before this one, and adds the whole group's to `running`.
uint advance(Thread thread, uint value, inout uint running) {
    uint before = group_exclusive_sum(thread, value);
    if (thread.index == uint(GROUP_SIZE) - 1u) tile_sum = before + value;
    barrier(); // The sum is written before it is read. The next scan's barriers lie before it is replaced.
    before += running;
    running += tile_sum;
    return before;
}

void write_span_sum(Thread thread, uint own_sum) {
    uint sum = group_exclusive_sum(thread, own_sum) + own_sum;
    if (thread.index == uint(GROUP_SIZE) - 1u) SUMS(group_index()) = sum;
}

// An earlier dispatch must have written them.
uint sum_of_earlier_spans(Thread thread) {
    uint own_sum = 0u;
    for (uint span = thread.index; span < group_index(); span += uint(GROUP_SIZE)) own_sum += SUMS(span);
    uint sum = 0u;
    advance(thread, own_sum, sum);
    return sum;
}
