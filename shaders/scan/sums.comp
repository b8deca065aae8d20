// Adds up each span.
#include "scan/span.glsl"

void main() {
    Seat seat;
    take_seat(seat);
    uint end = span_end();
    uint own_sum = 0u;
    for (uint tile_begin = span_begin(); tile_begin < end; tile_begin += TILE_SIZE) {
        uvec4 quads[QUADS];
        load_share(share_of(seat, tile_begin, end), quads);
        own_sum += sum_of_share(quads);
    }
    uint sum = group_exclusive_sum(seat, own_sum) + own_sum;
    if (seat.thread == uint(GROUP_SIZE) - 1u) SUMS(group_index()) = sum;
}
