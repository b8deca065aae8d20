// One group scans the tiles' numbers of visible elements in place. Each thread takes consecutive tiles.
//
// Inputs:  TILE_STARTS, for COUNT elements in tiles of p_tile_size
// Outputs: TILE_STARTS as exclusive sums, and their total in COUNT, which is then the number of keys to sort
// Shared:  only that of the group scan
#include "block/group_scan.glsl"

void main() {
    Thread thread;
    this_thread(thread);
    uint tiles = divide_up(COUNT(0u), p_tile_size);
    uint tiles_each = divide_up(tiles, uint(GROUP_SIZE));
    uint begin = min(thread.index * tiles_each, tiles);
    uint end = min(begin + tiles_each, tiles);

    // The scan's barriers order only shared memory, and the count must be read before it is replaced.
    groupMemoryBarrier();

    uint own_sum = 0u;
    for (uint tile = begin; tile < end; ++tile) own_sum += TILE_STARTS(tile);
    uint running = group_exclusive_sum(thread, own_sum);
    for (uint tile = begin; tile < end; ++tile) {
        uint visible = TILE_STARTS(tile);
        TILE_STARTS(tile) = running;
        running += visible;
    }
    // Everyone read the old count before the scan's barriers.
    if (thread.index == uint(GROUP_SIZE) - 1u) COUNT(0u) = running;
}
