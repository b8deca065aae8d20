// Maps a tile's number to the elements that it covers.
// Inputs:
//     TILE_SIZE_IS_PARAMETER (optional)    the tiles are another kernel's, with p_tile_size elements each
//     SEGMENTED                            the tiles come from TILE_LIST, which segments/classify.comp wrote. The list
//                                          has LISTED_TILES entries, and room for p_tile_capacity.
#include "include/count.glsl"
#include "include/group.glsl"

#ifdef TILE_SIZE_IS_PARAMETER
#define TILE_ELEMENTS p_tile_size
#else
#define TILE_ELEMENTS uint(GROUP_SIZE * ITEMS)
#endif

struct TileRange {
    uint index;
    uint first;
    uint size;
    uint array_end; // The end of the array, or of the tile's segment.
#if SEGMENTED
    uint segment_begin;
    // The tiles of one segment are numbered consecutively.
    uint first_tile;
    uint end_tile;
#endif
};

#if SEGMENTED

uint tile_count() {
    return min(LISTED_TILES(0u), p_tile_capacity);
}

TileRange tile_at(uint index) {
    uint entry = 3u * index;
    uint begin = TILE_LIST(entry);
    uint end = TILE_LIST(entry + 1u);
    uint first_tile = TILE_LIST(entry + 2u);
    // If the caller's offsets fall, an entry may hold words of two segments, so this is clamped.
    uint first = min(begin + (index - first_tile) * TILE_ELEMENTS, end);
    uint end_tile = first_tile + divide_up(end - begin, TILE_ELEMENTS);
    return TileRange(index, first, min(end - first, TILE_ELEMENTS), end, begin, first_tile, end_tile);
}

#else

uint tile_count() {
    return divide_up(element_count(), TILE_ELEMENTS);
}

TileRange tile_at(uint index) {
    uint first = index * TILE_ELEMENTS;
    uint count = element_count();
    return TileRange(index, first, min(count - first, TILE_ELEMENTS), count);
}

#endif
