// The local sort's fallback for 64-bit keys. If it gave up late, eight more passes would bring the sort to four times
// its usual time, so it gives up at once or never. It first looks for a run that is too long for a tile. After that, a
// tile that does not suit the bins takes radix passes of its own, in shared memory.
#include "block/tile_passes.glsl"
#include "onesweep/local_sort_runs.glsl"

#if KEY_WORDS == 2

shared uint found_long_run;

// Each group looks at the end of every tile, so that all decide alike without waiting for each other.
bool any_run_is_cut_off(Thread thread, Spans spans) {
    if (thread.index == 0u) found_long_run = 0u;
    barrier(); // The flag is clear before any report.
    uint tiles_with_more_behind = divide_up(spans.count - min(spans.count, TILE_SIZE), spans.size);
    bool is_cut_off = false;
    WITH_KEY_BUFFER(TARGET, from, for (uint tile = thread.index; tile < tiles_with_more_behind; tile += uint(GROUP_SIZE)) {
        uint last_run = run_of(load_stored_key(from, (tile + 1u) * spans.size - 1u), spans.leading_bit);
        uint run_behind = run_of(load_stored_key(from, tile * spans.size + TILE_SIZE), spans.leading_bit);
        is_cut_off = any(bvec2(is_cut_off, last_run == run_behind));
    })
    if (is_cut_off) atomicOr(found_long_run, 1u);
    barrier(); // Every report is in.
    return found_long_run != 0u;
}

// The neighbours' elements sort to either side of the tile's own, and are not stored.
void sort_by_passes(Thread thread, uint first, uint count, OwnedRange own) {
    Tile tile = lay_out_tile(thread, min(count - first, TILE_SIZE));
    make_opaque(tile);
    Key keys[ITEMS];
    load_keys(tile, TARGET, first, keys);
    uint values[ITEMS];
#if HAS_VALUES
    FOR_EACH_ITEM(i) values[i] = load_value(TARGET, first + real_position_of(tile, i));
#else
    FOR_EACH_ITEM(i) values[i] = 0u;
#endif
    sort_by_all_digits(thread, tile, false, keys, values);
    restore_stored_keys(first, keys);
    store_own_keys(tile, first, own, keys);
#if HAS_VALUES
    store_own_values(tile, first, own, values);
#endif
}

#endif
