// Counts one digit in one tile, into that tile's row of the table.
#include "block/each_key.glsl"
#include "block/tile_range.glsl"

#if GROUP_SIZE != 256
#error "Each digit value has one invocation."
#endif

shared uint counts[RADIX];

void count_key(Key key) {
    atomicAdd(counts[digit_of(key, digit_of_pass(p_pass))], 1u);
}

void main() {
    TileRange range = tile_at(group_index());
    uint thread = invocation_index();
    counts[thread] = 0u;
    barrier(); // Every count is zero before anyone adds.
    count_keys(range.first - p_source_first, range.size);
    barrier(); // Every key is counted before the row is written.
    TILE_COUNTS(range.index * RADIX + thread) = counts[thread];
}
