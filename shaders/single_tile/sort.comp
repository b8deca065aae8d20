// Each group sorts one tile by all its digits in shared memory: a small array, a part of one, or a segment.
// `origins`, the positions in the input, travel with the keys. The values move once, at the end.
//
// Inputs: p_generates_values (each value is the element's position), p_ties_are_identical (see scatter_tile.glsl)
//         With SEGMENTED, SEGMENT_LIST has LISTED_SEGMENTS pairs of begin and length, and room for p_segment_capacity.
// Shared: in each pass, tile_memory holds the digit counters, then the keys by slot, then the origins. After the
//         passes it holds the words that the check compares, and then the values in their input order.
#include "block/listed.glsl"
#include "block/tile_passes.glsl"
#include "include/count.glsl"

void sort_tile(Thread thread, inout Tile tile, uint first, bool optimistic, out Key keys[ITEMS], out uint origins[ITEMS]) {
    make_opaque(tile);
    load_keys(tile, SOURCE, first, keys);
    FOR_EACH_ITEM(i) origins[i] = position_of(tile, i);
    sort_by_all_digits(thread, tile, optimistic, keys, origins);
}

#if RANKS_BY_ATOMICS

// Bit i of `falling` says that item i is less than the element before it, judging by the words compared so far.
// Call this for each word from the least significant up, while that word is in tile_memory.
uint compare_with_previous(Tile tile, uint words[ITEMS], uint falling) {
    FOR_EACH_ROUND(i, tile) {
        uint previous = read_exchange_before(tile, i);
        falling = (falling & ~(uint(previous < words[i]) << i)) | (uint(previous > words[i]) << i);
    }
    return falling;
}

uint compare_key_word(Tile tile, Key keys[ITEMS], uint word, uint falling) {
    uint positions[ITEMS];
    uint words[ITEMS];
    FOR_EACH_ITEM(i) {
        positions[i] = position_of(tile, i);
        words[i] = low_word(shift_down(keys[i] & compared_bits(), 32u * word));
    }
    write_exchange(tile, positions, words);
    return compare_with_previous(tile, words, falling);
}

// Even wrong ranks only permute the tile, so one check of the final order proves every pass. The last exchange is
// still in tile_memory.
bool is_unsorted(Tile tile, Key keys[ITEMS], uint origins[ITEMS]) {
#if KEY_WORDS == 1 && !HAS_VALUES
    return exchange_is_unsorted(tile, 0xFFFFFFFFu);
#else
    uint falling = HAS_VALUES != 0 ? compare_with_previous(tile, origins, 0u) : 0u;
    falling = compare_key_word(tile, keys, 0u, falling);
#if KEY_WORDS == 2
    falling = compare_key_word(tile, keys, 1u, falling);
#endif
    return any_miss(falling != 0u);
#endif
}

#endif

// This is safe in place, since a barrier lies between the loads of the whole group and the stores.
void store_tile(Tile tile, uint first, Key keys[ITEMS], uint origins[ITEMS]) {
    make_opaque(tile);
#if HAS_VALUES
    uint values[ITEMS];
    if (p_generates_values != 0u) {
        FOR_EACH_ROUND(i, tile) values[i] = first + origins[i];
    } else {
        FOR_EACH_ROUND(i, tile) values[i] = load_value(SOURCE, first + real_position_of(tile, i));
        FOR_EACH_ROUND(i, tile) tile_memory[position_of(tile, i)] = values[i];
        barrier(); // Every value is in shared memory before any is read by its origin, or overwritten.
        FOR_EACH_ROUND(i, tile) values[i] = tile_memory[min(origins[i], TILE_SIZE - 1u)];
    }
#endif
    restore_stored_keys(first, keys);
    make_opaque(tile);
    WITH_KEY_BUFFER(TARGET, to, FOR_EACH_ROUND(i, tile)
        if (position_of(tile, i) < tile.size) store_stored_key(to, first + position_of(tile, i), keys[i]))
#if HAS_VALUES
    FOR_EACH_ROUND(i, tile) if (position_of(tile, i) < tile.size) store_value(TARGET, first + position_of(tile, i), values[i]);
#endif
}

void sort_range(uint first, uint size) {
    Thread thread;
    if (size == 0u || !this_thread(thread)) return;
    Tile tile = lay_out_tile(thread, size);
    Key keys[ITEMS];
    uint origins[ITEMS];

#if RANKS_BY_ATOMICS
    // Without origins, the check cannot see the order of keys that differ only outside the bit range.
    for (bool optimistic = HAS_VALUES != 0 || p_ties_are_identical != 0u;; optimistic = false) {
        sort_tile(thread, tile, first, optimistic, keys, origins);
        if (!optimistic || !is_unsorted(tile, keys, origins)) break;
    }
#else
    sort_tile(thread, tile, first, false, keys, origins);
#endif
    store_tile(tile, first, keys, origins);
}

void main() {
#if SEGMENTED
    FOR_EACH_LISTED(entry, min(LISTED_SEGMENTS(0u), p_segment_capacity),
                    sort_range(SEGMENT_LIST(2u * entry), SEGMENT_LIST(2u * entry + 1u)))
#else
    uint count = element_count();
    uint first = group_index() * TILE_SIZE;
    sort_range(first, min(count - min(first, count), TILE_SIZE));
#endif
}
