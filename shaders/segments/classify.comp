// Each thread lists one segment by its length. Those of up to SHORT_SEGMENT elements need no list. If segments overlap,
// the lists can overflow, and what does not fit is left unsorted.
//
// Inputs:  those of bounds.glsl, and with SEGMENTS_ON_GPU the caller's SEGMENT_COUNT_BUFFER
// Outputs: SEGMENT_LIST has the begin and the length of each segment of up to p_tile_size elements.
//          TILE_LIST has, for each tile of a longer segment, that segment's begin, end and first tile.
//          The lists have LISTED_SEGMENTS and LISTED_TILES entries, and room for p_segment_capacity and p_tile_capacity.
//          SHORT_EXTENT becomes the count if any segment is short, and the PROGRESS_WORDS of PROGRESS are cleared.
//          LIVE_SEGMENTS gets the caller's number of segments.
// Shared:  one flag
#include "include/group.glsl"
#include "segments/bounds.glsl"

void list_medium_segment(uint begin, uint size) {
    uint entry = atomicAdd(LISTED_SEGMENTS(0u), 1u);
    if (entry >= p_segment_capacity) return;
    SEGMENT_LIST(2u * entry) = begin;
    SEGMENT_LIST(2u * entry + 1u) = size;
}

void list_tiles(uint begin, uint end) {
    uint tiles = divide_up(end - begin, p_tile_size);
    uint first_tile = atomicAdd(LISTED_TILES(0u), tiles);
    // Holding the counter at the capacity keeps it from wrapping round.
    if (first_tile + tiles > p_tile_capacity) atomicMin(LISTED_TILES(0u), p_tile_capacity);
    bool fits = first_tile + tiles <= p_tile_capacity;
    for (uint tile = first_tile; tile < min(first_tile + tiles, p_tile_capacity); ++tile) {
        uint entry = 3u * tile;
        TILE_LIST(entry) = begin;
        TILE_LIST(entry + 1u) = fits ? end : begin;
        TILE_LIST(entry + 2u) = fits ? first_tile : tile;
    }
}

shared uint has_short_segment;

void main() {
    uint count = element_count();
    uint segment = group_index() * uint(GROUP_SIZE) + invocation_index();
    uint segments = p_segment_count;
#if SEGMENTS_ON_GPU
    segments = min(SEGMENT_COUNT_BUFFER(0u), segments);
    if (segment == 0u) LIVE_SEGMENTS(0u) = segments;
#endif
    if (invocation_index() == 0u) has_short_segment = 0u;
    if (segment < PROGRESS_WORDS) PROGRESS(segment) = 0u;
    barrier(); // The flag is clear before anyone sets it.

    if (segment < segments) {
        uvec2 bounds = segment_bounds(segment, count);
        uint begin = bounds.x;
        uint end = bounds.y;
        if (end - begin > p_tile_size) list_tiles(begin, end);
        else if (end - begin > SHORT_SEGMENT) list_medium_segment(begin, end - begin);
        else if (end != begin) atomicOr(has_short_segment, 1u);
    }
    barrier(); // The flag is complete, so the group reports once for all its segments.
    if (invocation_index() == 0u && has_short_segment != 0u) atomicMax(SHORT_EXTENT(0u), count);
}
