// A stream compaction takes two kernels, in which each group has one span of p_span elements, up to the cap p_count.
// The first, cull.comp, writes a bit for each element to MASKS, and each span's number of kept elements to SPAN_COUNTS.
// A group goes through its span in tiles, which have one word of MASKS for each thread.
#include "include/group.glsl"

const uint TILE_SIZE = 32u * uint(GROUP_SIZE);

uint span_begin() {
    return group_index() * p_span;
}

uint span_end() {
    return min(span_begin() + p_span, p_count);
}
