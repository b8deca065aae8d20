// Builds the whole tree in one dispatch. Each group takes p_group_tiles tiles, a power of two. The group whose roots
// complete a tile of roots goes on with that tile, so no group waits for another.
//
// Inputs:  those of tile.glsl. ARRIVALS are self-clearing counters of the finished roots of a tile.
// Outputs: the tiles' roots in NODES, and either the other levels too, or the result in OUTPUT
// Shared:  that of tile.glsl, and one flag
#include "reduce/tile.glsl"

shared bool is_last_group;

// Counts so many stored roots, from `node` on, of the level's `size`. Returns true if they were the last of their tile.
bool completes_tile(uint level, uint size, uint node, uint roots) {
    if (invocation_index() == 0u) {
        memoryBarrierBuffer(); // The roots are visible before they are counted.
        uint tile = node / TILE_SIZE;
        // Only the first level of roots has several tiles.
        uint counter = level == TILE_LEVELS ? 1u + tile : 0u;
        bool is_last = atomicAdd(ARRIVALS(counter), roots) + roots == min(size - tile * TILE_SIZE, TILE_SIZE);
        if (is_last) atomicExchange(ARRIVALS(counter), 0u);
        is_last_group = is_last;
    }
    barrier(); // The whole group learns whether it goes on.
    if (!is_last_group) return false;
    memoryBarrierBuffer(); // The others' roots are read only after the count that showed them complete.
    return true;
}

void main() {
    uint count = element_count();
    uint size = max(divide_up(count, TILE_SIZE), 1u);
    uint tile = group_index() * p_group_tiles;
    if (tile >= size) return;
    uint roots = min(size - tile, p_group_tiles);
    Value root = IDENTITY;
    for (uint i = 0u; i < roots; ++i) {
        share_nodes_of_elements(count, tile + i);
        root = finish_tile(0u, tile + i);
    }
    for (uint level = TILE_LEVELS; size > 1u; level += TILE_LEVELS) {
        if (!completes_tile(level, size, tile, roots)) return;
        tile /= TILE_SIZE;
        share_nodes_of_roots(level, size, tile);
        root = finish_tile(level, tile);
        size = divide_up(size, TILE_SIZE);
        roots = 1u;
    }
    write_root(root);
}
