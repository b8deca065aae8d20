// The part of the array that one tile of the finish sorts: the runs of equal top digits that begin in its span.
// The counters come first, so that tile_memory has room for those of finish_wide.glsl.
#include "block/counters.glsl"

// How the array is cut up. Each tile begins `size` elements after the one before.
struct Spans {
    uint size;
    uint count;
    uint leading_bit;
};

// The runs that a tile owns, and where it lies.
struct Share {
    uint first;
    uint count;
    uint leading_bit;
    uint first_run;
    uint runs;
};

Key compared_part(Key stored) {
    return to_ordered(stored) & compared_bits();
}

// The top four digits that vary. The upper two name the run.
uint leading_word(Key stored, uint leading_bit) {
    return low_word(shift_down(compared_part(stored), leading_bit));
}

uint run_of(Key stored, uint leading_bit) {
    return leading_word(stored, leading_bit) >> 16;
}

// The positions in the tile that those runs fill, before the sort as after it.
struct Stretch {
    uint begin;
    uint size;
};

#define FOR_EACH_OWN(i, tile, own) FOR_EACH_ITEM(i) if (position_of(tile, i) - own.begin < own.size)

void store_own_keys(Tile tile, uint first, Stretch own, Key stored[ITEMS]) {
    WITH_KEY_BUFFER(TARGET, to, FOR_EACH_OWN(i, tile, own) store_stored_key(to, first + position_of(tile, i), stored[i]))
}

#if HAS_VALUES
void store_own_values(Tile tile, uint first, Stretch own, uint values[ITEMS]) {
    FOR_EACH_OWN(i, tile, own) store_value(TARGET, first + position_of(tile, i), values[i]);
}
#endif
