// Each group takes a span of p_span words, tile by tile, and each thread consecutive words of a tile.
// Inputs: p_span, and p_window_first, the word at which the bound window begins.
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
