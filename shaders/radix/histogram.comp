// Counts one digit in one tile, into that tile's row of the table. One invocation for each digit value.
#include "radix/each_key.glsl"

#define TILE_ELEMENTS p_tile_size
#include "radix/tile_range.glsl"

shared uint counts[RADIX];
Digit counted_digit;

void count_key(Key key) {
    atomicAdd(counts[digit_of(key, counted_digit)], 1u);
}

void main() {
    uint thread = invocation_index();
    Tile tile = tile_at(group_index());
    counted_digit = digit_of_pass(p_pass);

    counts[thread] = 0u;
    barrier(); // Every count is zero before anyone adds.
    count_keys(p_source_side, tile.first - p_source_first, tile.size);
    barrier(); // Every key is counted before the row is written.

    STATE(STATE_TABLE + tile.index * RADIX + thread) = counts[thread];
}
