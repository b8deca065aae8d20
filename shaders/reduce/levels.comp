// Builds the three levels of the tree above p_level. It stands in for chained.comp, and needs no atomics.
//
// Inputs:  those of tile.glsl
// Outputs: the tiles' roots in NODES, and either the other levels too, or from the top tile the result in OUTPUT
// Shared:  that of tile.glsl
#include "reduce/tile.glsl"

void main() {
    uint size = divide_up(element_count(), 1u << 4u * p_level);
    uint tile = group_index();
    // Under a count on the GPU, an earlier dispatch may have reached the root.
    if ((tile != 0u && tile * TILE_SIZE >= size) || (p_level != 0u && size <= 1u)) return;
    if (p_level == 0u) share_nodes_of_elements(size, tile);
    else share_nodes_of_roots(p_level, size, tile);
    Value root = finish_tile(p_level, tile);
    if (size <= TILE_SIZE) write_root(root);
}
