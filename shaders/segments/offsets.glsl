// The caller's SEGMENT_OFFSETS of p_segment_count segments, clamped to the count.
#include "include/count.glsl"

uint segment_offset(uint segment, uint count) {
    return min(SEGMENT_OFFSETS(segment), count);
}
