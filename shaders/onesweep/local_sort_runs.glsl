// The part of the array that one tile of the local sort owns: the runs of equal top digits that begin in its span.
#include "block/counters.glsl"

// Each tile begins `size` elements after the one before, in an array of `count`.
struct Spans {
    uint size;
    uint count;
    uint leading_bit;
};

// The tile begins at element `first`, and owns the `runs` values of the top digits from first_run on.
struct OwnedRuns {
    uint first;
    uint count;
    uint leading_bit;
    uint first_run;
    uint runs;
};

Key compared_part(Key stored) {
    return to_ordered(stored) & compared_bits();
}

// Returns the key's top four digits that vary: [run:16][next two digits:16].
uint leading_word(Key stored, uint leading_bit) {
    return low_word(shift_down(compared_part(stored), leading_bit));
}

uint run_of(Key stored, uint leading_bit) {
    return leading_word(stored, leading_bit) >> 16;
}

// The owned runs fill these positions of the tile, both before and after the sort.
struct OwnedRange {
    uint begin;
    uint size;
};

#define FOR_EACH_OWN(i, tile, own) FOR_EACH_ITEM(i) if (position_of(tile, i) - own.begin < own.size)

void store_own_keys(Tile tile, uint first, OwnedRange own, Key stored[ITEMS]) {
    WITH_KEY_BUFFER(TARGET, to, FOR_EACH_OWN(i, tile, own) store_stored_key(to, first + position_of(tile, i), stored[i]))
}

#if HAS_VALUES
void store_own_values(Tile tile, uint first, OwnedRange own, uint values[ITEMS]) {
    FOR_EACH_OWN(i, tile, own) store_value(TARGET, first + position_of(tile, i), values[i]);
}
#endif
