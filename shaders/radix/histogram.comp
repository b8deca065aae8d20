// Counts one digit in one tile, into that tile's row of the table. One invocation for each digit value.
#include "include/elements.glsl"
#include "include/group.glsl"

#define TILE_ELEMENTS p_tile_size
#include "radix/tile_range.glsl"

shared uint counts[RADIX];

void main() {
    uint thread = invocation_index();
    Tile tile = tile_at(group_index());
    Digit digit = digit_of_pass(p_pass);
    uint first = tile.first - p_source_first;

    counts[thread] = 0u;
    barrier(); // Every count is zero before anyone adds.

    for (uint at = thread; at < tile.size; at += uint(ITEMS) * RADIX) {
        Key stored[ITEMS];
        for (uint i = 0u; i < uint(ITEMS); ++i)
            stored[i] = load_stored_key(p_source_side, first + min(at + i * RADIX, tile.size - 1u));
        for (uint i = 0u; i < uint(ITEMS); ++i)
            if (at + i * RADIX < tile.size) atomicAdd(counts[digit_of(to_ordered(stored[i]), digit)], 1u);
    }
    barrier(); // Every key is counted before the row is written.

    STATE(STATE_TABLE + tile.index * RADIX + thread) = counts[thread];
}
