// The elements that a tile covers. TILE_ELEMENTS is the size of the scatter's tile.
#include "include/state.glsl"

struct Tile {
    uint index;
    uint first;
    uint size;
    uint array_end; // Or that of its segment.
#if SEGMENTED
    uint segment_begin;
    // The tiles of one segment are numbered consecutively.
    uint first_tile;
    uint end_tile;
#endif
};

#if SEGMENTED

uint tile_count() {
    return min(STATE(STATE_TILES), p_tile_capacity);
}

Tile tile_at(uint index) {
    uint entry = p_tile_list + index * TILE_ENTRY_WORDS;
    uint begin = STATE(entry);
    uint end = STATE(entry + 1u);
    uint first_tile = STATE(entry + 2u);
    // Falling offsets can leave the words of two entries mixed.
    uint first = min(begin + (index - first_tile) * TILE_ELEMENTS, end);
    uint end_tile = first_tile + (end - begin + TILE_ELEMENTS - 1u) / TILE_ELEMENTS;
    return Tile(index, first, min(end - first, TILE_ELEMENTS), end, begin, first_tile, end_tile);
}

#else

Tile tile_at(uint index) {
    uint first = index * TILE_ELEMENTS;
    uint count = element_count();
    return Tile(index, first, min(count - first, TILE_ELEMENTS), count);
}

#endif
