// A group's span, tile by tile. Each invocation takes consecutive words.
#include "block/group_scan.glsl"
#include "include/count.glsl"
#include "scan/words.glsl"

uint span_begin() {
    return group_index() * p_span - p_window_first;
}

// The beginning, for a span past the count.
uint span_end() {
    uint count = element_count();
    return span_begin() + min(count - min(group_index() * p_span, count), p_span);
}

Share share_of(Thread thread, uint tile_begin, uint end) {
    return Share(tile_begin + thread.index * uint(ITEMS), 4u, end);
}
