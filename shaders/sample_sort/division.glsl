// How the elements divide into buckets and tiles. The CPU plans that for the cap. A count on the GPU that is far below
// its cap gets a second division, with so few samples that one kernel ranks them, and with smaller buckets and tiles.
// Inputs: p_buckets and p_tile_bits, or for a low count p_low_buckets and p_low_tile_bits. A count is low if the strata
//     of that division's samples, p_low_stride each, reach past it.
#include "include/count.glsl"

const uint LOW_OVERSAMPLING = 4u;

struct Division {
    uint count;
    bool is_low;
    uint buckets;
    uint tile_bits;
};

Division division_of(uint count) {
    bool is_low = count < p_low_buckets * LOW_OVERSAMPLING * p_low_stride;
    return Division(count, is_low, mix(p_buckets, p_low_buckets, is_low), mix(p_tile_bits, p_low_tile_bits, is_low));
}

uint tile_size(Division division) {
    return 1u << division.tile_bits;
}
