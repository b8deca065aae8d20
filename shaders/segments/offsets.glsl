// The caller's SEGMENT_OFFSETS, clamped to the count.
// Inputs: p_segment_count. With SEGMENTS_ON_GPU that is a cap, and classify.comp leaves the number in LIVE_SEGMENTS.
#include "include/count.glsl"

uint segment_count() {
#if SEGMENTS_ON_GPU
    return min(LIVE_SEGMENTS(0u), p_segment_count);
#else
    return p_segment_count;
#endif
}

uint segment_offset(uint segment, uint count) {
    return min(SEGMENT_OFFSETS(segment), count);
}
