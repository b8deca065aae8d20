// The scatter of the portable and subgroup paths, and of long segments. The scanned table places each run.
#define TILE_ELEMENTS TILE_SIZE
#include "radix/scatter_tile.glsl"

void announce_counts(Tile tile) {}

// How many keys with this digit the tiles before `tile_index` hold.
uint count_before(uint tile_index, uint digit) {
#if SEGMENTED
    if (tile_index >= tile_count()) return STATE(STATE_HISTOGRAMS + p_pass * RADIX + digit);
#endif
    uint count = STATE(STATE_TABLE + tile_index * RADIX + digit);
    if (p_chunk_table != 0u) count += STATE(p_chunk_table + tile_index / SCAN_CHUNK * RADIX + digit);
    return count;
}

#if SEGMENTED

// The table runs on from one segment into the next, so a segment's own counts are differences.
void place_runs(Tile tile, Digit digit, uint source_side) {
    uint before_segment[OWNED_DIGITS];
    uint in_segment[OWNED_DIGITS];
    uint owned_total = 0u;
    FOR_EACH_OWNED(j) {
        before_segment[j] = count_before(tile.first_tile, owned_digit(j));
        in_segment[j] = count_before(tile.end_tile, owned_digit(j)) - before_segment[j];
        owned_total += in_segment[j];
    }
    uint digit_offset = tile.segment_begin + group_exclusive_sum(owned_total);
    FOR_EACH_OWNED(j) {
        uint in_earlier_tiles = count_before(tile.index, owned_digit(j)) - before_segment[j];
        slot_to_target[owned_digit(j)] = digit_offset + in_earlier_tiles - digit_starts[j];
        digit_offset += in_segment[j];
    }
    barrier(); // Every digit is placed before any key looks its place up.
}

#else

void place_runs(Tile tile, Digit digit, uint source_side) {
    FOR_EACH_OWNED(j) {
        uint target = STATE(STATE_OFFSETS + p_pass * RADIX + owned_digit(j)) + count_before(tile.index, owned_digit(j));
        slot_to_target[owned_digit(j)] = target - p_target_first - digit_starts[j];
    }
    barrier(); // Every digit is placed before any key looks its place up.
}

#endif

void main() {
    Tile tile = tile_at(group_index());
    Pass pass = Pass(p_pass, 0u, p_source_side, p_generate_indices != 0u, NO_CROWD);
    // Falling offsets leave empty tiles in the list.
    if (tile.size == 0u) return;

    if (p_mode == PASS_COPY) {
        copy_tile(tile, pass);
    } else if (take_seat()) {
        lay_out_tile(tile.size);
        load_tile_keys(pass.source_side, tile.first - p_source_first);
        Digit digit = digit_of_pass(p_pass);
        sort_and_place_tile(tile, digit, pass);
        write_runs(tile, digit, pass.source_side ^ 1u);
    }
}
