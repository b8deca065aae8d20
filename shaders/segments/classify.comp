// Lists the segments that fit one tile, and the tiles of longer ones. Short segments need no list.
// Falling offsets make segments overlap, so the lists can overflow: what does not fit is left unsorted.
#include "include/group.glsl"
#include "segments/offsets.glsl"

void list_medium_segment(uint begin, uint size) {
    uint entry = atomicAdd(STATE(STATE_MEDIUM_SEGMENTS), 1u);
    if (entry >= p_segment_capacity) return;
    STATE(p_segment_list + 2u * entry) = begin;
    STATE(p_segment_list + 2u * entry + 1u) = size;
}

void list_tiles(uint begin, uint end) {
    uint tiles = divide_up(end - begin, p_tile_size);
    uint first_tile = atomicAdd(STATE(STATE_TILES), tiles);
    // Holding the counter at the capacity keeps it from wrapping round.
    if (first_tile + tiles > p_tile_capacity) atomicMin(STATE(STATE_TILES), p_tile_capacity);
    bool fits = first_tile + tiles <= p_tile_capacity;
    for (uint tile = first_tile; tile < min(first_tile + tiles, p_tile_capacity); ++tile) {
        uint entry = p_tile_list + tile * TILE_ENTRY_WORDS;
        STATE(entry) = begin;
        STATE(entry + 1u) = fits ? end : begin;
        STATE(entry + 2u) = fits ? first_tile : tile;
    }
}

shared bool has_short_segment;

void main() {
    uint count = STATE(STATE_COUNT);
    uint segment = group_index() * uint(GROUP_SIZE) + invocation_index();
    if (invocation_index() == 0u) has_short_segment = false;
    barrier(); // The flag is clear before anyone sets it.

    if (segment == 0u) {
        STATE(STATE_RANGE_BEGIN) = segment_offset(0u, count);
        STATE(STATE_RANGE_END) = segment_offset(p_segment_count, count);
    }
    if (segment < p_segment_count) {
        uint begin = segment_offset(segment, count);
        uint end = max(segment_offset(segment + 1u, count), begin);
        if (end - begin > p_tile_size) list_tiles(begin, end);
        else if (end - begin > SHORT_SEGMENT) list_medium_segment(begin, end - begin);
        else if (end != begin) has_short_segment = true;
    }
    barrier(); // One report a group, in place of one a segment.
    if (invocation_index() == 0u && has_short_segment) atomicMax(STATE(STATE_SHORT_EXTENT), count);
}
