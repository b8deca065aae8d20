// The scatter of the onesweep path. Each tile learns where its runs go from the tiles before it.
#define TILE_ELEMENTS TILE_SIZE
#include "radix/scatter_tile.glsl"

#include "include/tile_order.glsl"
#include "radix/lookback.glsl"

// Where the keys of each owned digit begin in the whole array.
uint digit_offsets[OWNED_DIGITS];

void announce_counts(Tile tile) {
    // The barriers of the scan that follows put this before the look-back's end.
    if (seat.thread == 0u) lookback_gave_up = false;
    FOR_EACH_OWNED(j) publish_status(tile.index, owned_digit(j), digit_counts[j]);
#if PREFETCH
    if (stays_for_more_tiles()) request_tile(divide_up(tile.array_end, TILE_SIZE));
#endif
}

void place_run(Tile tile, uint j, uint in_earlier_tiles) {
    publish_status(tile.index, owned_digit(j), STATUS_INCLUSIVE | (in_earlier_tiles + digit_counts[j]));
    slot_to_target[owned_digit(j)] = digit_offsets[j] + in_earlier_tiles - p_target_first - digit_starts[j];
}

void place_runs(Tile tile, Digit digit, uint source_side) {
    FOR_EACH_OWNED(j) {
        uint sum;
        if (wait_for_earlier_tiles(tile.index, owned_digit(j), sum)) place_run(tile, j, sum);
        else lookback_gave_up = true;
    }
    barrier(); // Every digit is placed, or the whole group knows that one is not.
    if (lookback_gave_up) {
        uint sums[OWNED_DIGITS];
        count_earlier_tiles(tile.index, digit, source_side, sums);
        FOR_EACH_OWNED(j) place_run(tile, j, sums[j]);
        barrier(); // Every digit is placed before any key looks its place up.
    }
}

void copy_tiles(Pass pass, uint tile_count) {
    uint stride = stays_for_more_tiles() ? p_tile_stride : tile_count;
    for (uint index = group_index(); index < tile_count; index += stride) copy_tile(tile_at(index), pass);
}

void scatter_tiles(Pass pass, uint tile_count) {
    FOR_EACH_OWNED(j) digit_offsets[j] = STATE(STATE_OFFSETS + pass.index * RADIX + owned_digit(j));
    uint index = claim_tile(tile_count);
    if (index >= tile_count) return;
    Tile next = tile_at(index);
    lay_out_tile(next.size);
    Key next_keys[ITEMS];
    fetch_keys(pass.source_side, next.first - p_source_first, next.size, next_keys);

    bool has_next = false;
    do {
        Tile tile = next;
        tile_length = tile.size;
        hold_keys(next_keys);
        Digit digit = digit_of_pass(pass.index);
        sort_and_place_tile(tile, digit, pass);
#if PREFETCH
        index = requested_tile();
        has_next = stays_for_more_tiles() && index < tile_count;
        next = Tile(index, index * TILE_SIZE, min(tile.array_end - index * TILE_SIZE, TILE_SIZE), tile.array_end);
        // Before the stores, which would hold the loads up.
        if (has_next) fetch_keys(pass.source_side, next.first, next.size, next_keys);
        else FOR_EACH_ITEM(i) next_keys[i] = Key(0u);
#endif
        write_runs(tile, digit, pass.source_side ^ 1u);
#if PREFETCH
        barrier(); // The tile has left shared memory before the next one's counters are cleared.
#endif
    } while (has_next);
}

void main() {
    bool is_top_pass = p_mode != 0u;
    uint orders = STATE((is_top_pass ? STATE_TOP_ORDERS : STATE_PASS_ORDERS) + p_pass);
    bool is_finished = STATE(STATE_FINISHED) != 0u;
    if ((orders & (PASS_SORT | PASS_COPY)) == 0u || (is_finished && !is_top_pass)) return;

    Pass pass;
    pass.index = orders >> PASS_INDEX_SHIFT;
    pass.first_sorted = is_top_pass ? pass.index - p_pass : 0u;
    pass.source_side = (orders & PASS_FROM_BACK) != 0u ? 1u : 0u;
    pass.generates_indices = (orders & PASS_GENERATES) != 0u;
    pass.crowded_value = (orders & PASS_CROWDED) != 0u ? (orders >> PASS_CROWD_SHIFT) % RADIX : NO_CROWD;
    pass_parity = (orders & PASS_ODD) != 0u ? STATUS_PARITY : 0u;
    uint tile_count = divide_up(element_count(), TILE_SIZE);

    if ((orders & PASS_COPY) != 0u) copy_tiles(pass, tile_count);
    else if (take_seat()) scatter_tiles(pass, tile_count);
}
