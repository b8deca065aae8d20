// Culling leaves one bit an element, tile by tile.
#include "include/count.glsl"
#include "include/group.glsl"

const uint TILE_SIZE = uint(GROUP_SIZE) * uint(ITEMS);
const uint MASK_WORDS = TILE_SIZE / 32u;

shared uint masks[MASK_WORDS];

// 0 for a group past the count.
uint elements_in_tile() {
    uint count = element_count();
    return min(count - min(group_index() * TILE_SIZE, count), TILE_SIZE);
}
