// Where a segment begins and ends, for segments in any order. SEGMENT_ENDS has their ends.
#include "segments/offsets.glsl"

// A segment that ends before it begins is empty.
uvec2 segment_bounds(uint segment, uint count) {
    uint begin = segment_offset(segment, count);
    return uvec2(begin, clamp(SEGMENT_ENDS(segment), begin, count));
}
