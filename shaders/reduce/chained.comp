// Builds the whole tree in one dispatch. The group whose root completes a tile of roots goes on with that tile, so no
// group waits for another.
//
// Inputs:  those of tile.glsl. ARRIVALS are self-clearing counters of the finished roots of a tile.
// Outputs: the tiles' roots in NODES, and either the other levels too, or the result in OUTPUT
// Shared:  that of tile.glsl, and one flag
#include "reduce/tile.glsl"

shared bool is_last_group;

// Stores one of the level's `size` nodes. Returns true in the group whose node was the last of its tile.
bool completes_tile(uint level, uint size, uint node, Value value) {
    if (invocation_index() == 0u) {
        store_node(level, node, value);
        memoryBarrierBuffer(); // The node is visible before it is counted.
        uint tile = node / TILE_SIZE;
        // Only the first level of roots has several tiles.
        uint counter = level == TILE_LEVELS ? 1u + tile : 0u;
        bool is_last = atomicAdd(ARRIVALS(counter), 1u) + 1u == min(size - tile * TILE_SIZE, TILE_SIZE);
        if (is_last) atomicExchange(ARRIVALS(counter), 0u);
        is_last_group = is_last;
    }
    barrier(); // The whole group learns whether it goes on, and the rows are read before they are replaced.
    if (!is_last_group) return false;
    memoryBarrierBuffer(); // The others' nodes are read only after the count that showed them complete.
    return true;
}

void main() {
    uint size = element_count();
    uint tile = group_index();
    if (tile != 0u && tile * TILE_SIZE >= size) return;
    combine_lowest_nodes(true, 0u, size, tile);
    Value root = combine_upper_nodes(0u, tile);
    for (uint level = TILE_LEVELS; size > TILE_SIZE; level += TILE_LEVELS) {
        size = divide_up(size, TILE_SIZE);
        if (!completes_tile(level, size, tile, root)) return;
        tile /= TILE_SIZE;
        combine_lowest_nodes(false, level, size, tile);
        root = combine_upper_nodes(level, tile);
    }
    write_root(root);
}
