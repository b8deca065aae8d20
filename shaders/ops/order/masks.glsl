// Culling is a stream compaction in three kernels: cull.comp, cull_scan.comp and keys.comp. MASKS has a bit for each
// element, set if it is visible. TILE_STARTS has each tile's number of those, and after the scan their prefix sum.
#include "include/count.glsl"
#include "include/group.glsl"

const uint TILE_SIZE = uint(GROUP_SIZE) * uint(ITEMS);
const uint MASK_WORDS = TILE_SIZE / 32u;

shared uint masks[MASK_WORDS];

// Returns 0 for a group past the count.
uint elements_in_tile() {
    uint count = element_count();
    return min(count - min(group_index() * TILE_SIZE, count), TILE_SIZE);
}
