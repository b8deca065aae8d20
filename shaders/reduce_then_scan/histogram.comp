// The first kernel (CUB's upsweep) of a reduce-then-scan pass. Each group counts one digit in one tile of the scatter.
//
// Inputs:  p_pass, p_source_first (the element at which the bound window begins)
// Outputs: TILE_COUNTS, RADIX for each tile
// Shared:  the tile's counts
#include "block/each_key.glsl"
#include "block/tile_range.glsl"

#if 256 % GROUP_SIZE != 0
#error "Every thread takes the same number of digit values."
#endif
#define FOR_EACH_OWN_VALUE(value) for (uint j = 0u, value = thread; j < RADIX / uint(GROUP_SIZE); ++j, value += uint(GROUP_SIZE))

shared uint counts[RADIX];

void count_key(Key key) {
    atomicAdd(counts[digit_of(key, digit_of_pass(p_pass))], 1u);
}

void main() {
    TileRange range = tile_at(group_index());
    uint thread = invocation_index();
    FOR_EACH_OWN_VALUE(value) counts[value] = 0u;
    barrier(); // Every count is zero before anyone adds.
    count_keys(range.first - p_source_first, range.size);
    barrier(); // Every key is counted before the counts are written.
    FOR_EACH_OWN_VALUE(value) TILE_COUNTS(range.index * RADIX + value) = counts[value];
}
