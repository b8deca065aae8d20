// Each group asks the key loader which elements of one tile are visible.
//
// Inputs:  the key loader's, whose bound window begins at element p_first_element
// Outputs: MASKS, and the tile's number of visible elements in TILE_STARTS
// Shared:  the tile's masks, and that number
#include "ops/order/masks.glsl"

shared uint visible_in_tile;

void main() {
    uint thread = invocation_index();
    uint first = group_index() * TILE_SIZE - p_first_element;
    uint size = elements_in_tile();

    if (thread < MASK_WORDS) masks[thread] = 0u;
    if (thread == 0u) visible_in_tile = 0u;
    barrier(); // The masks are clear before any bit is set.

    for (uint at = thread; at < size; at += uint(GROUP_SIZE)) {
        Key unused;
        if (load_key_of(first + at, unused)) atomicOr(masks[at / 32u], 1u << (at % 32u));
    }
    barrier(); // Every bit is set before the masks are read.

    if (thread < MASK_WORDS) {
        MASKS(group_index() * MASK_WORDS + thread) = masks[thread];
        atomicAdd(visible_in_tile, uint(bitCount(masks[thread])));
    }
    barrier(); // Every mask is counted before the sum is written.
    if (thread == 0u) TILE_STARTS(group_index()) = visible_in_tile;
}
