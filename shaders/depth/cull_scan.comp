// One group turns the tiles' visible counts into first positions. Their sum becomes the count to sort.
#include "include/group_scan.glsl"
#include "include/state.glsl"

void main() {
    take_seat();
    uint tiles = divide_up(STATE(STATE_COUNT), p_tile_size);
    uint stretch = divide_up(tiles, uint(GROUP_SIZE));
    uint begin = min(seat.thread * stretch, tiles);
    uint end = min(begin + stretch, tiles);

    uint own_sum = 0u;
    for (uint tile = begin; tile < end; ++tile) own_sum += STATE(p_tile_list + tile);
    uint running = group_exclusive_sum(own_sum);
    for (uint tile = begin; tile < end; ++tile) {
        uint visible = STATE(p_tile_list + tile);
        STATE(p_tile_list + tile) = running;
        running += visible;
    }
    // Everyone used the old count before the scan's barriers.
    if (seat.thread == uint(GROUP_SIZE) - 1u) STATE(STATE_COUNT) = running;
}
