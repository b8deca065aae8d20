// The scatter of the onesweep path. Each tile learns where its runs go from the tiles before it.
#define TILE_ELEMENTS TILE_SIZE
#include "radix/scatter_tile.glsl"

#include "include/tile_order.glsl"
#include "radix/lookback.glsl"

void announce_counts(Tile tile) {
    // The barriers of the scan that follows put this before the look-back.
    if (seat.thread == 0u) lookback_gave_up = false;
    FOR_EACH_OWNED(j) publish_status(tile.index, owned_digit(j), digit_counts[j]);
}

void place_run(Tile tile, uint j, uint digit_offset, uint in_earlier_tiles) {
    publish_status(tile.index, owned_digit(j), STATUS_INCLUSIVE | (in_earlier_tiles + digit_counts[j]));
    slot_to_target[owned_digit(j)] = digit_offset + in_earlier_tiles - p_target_first - digit_starts[j];
}

void place_runs(Tile tile, Digit digit, uint source_side) {
    uint digit_offsets[OWNED_DIGITS];
    uint sums[OWNED_DIGITS];
    FOR_EACH_OWNED(j) {
        digit_offsets[j] = STATE(STATE_OFFSETS + p_pass * RADIX + owned_digit(j));
        if (wait_for_earlier_tiles(tile.index, owned_digit(j), sums[j])) place_run(tile, j, digit_offsets[j], sums[j]);
        else lookback_gave_up = true;
    }
    barrier(); // Every digit is placed, or the whole group knows that one is not.
    if (lookback_gave_up) {
        count_earlier_tiles(tile.index, digit, source_side, sums);
        FOR_EACH_OWNED(j) place_run(tile, j, digit_offsets[j], sums[j]);
        barrier(); // Every digit is placed before any key looks its place up.
    }
}

void main() {
    uint orders = STATE(STATE_PASS_ORDERS + p_pass);
    if ((orders & (PASS_SORT | PASS_COPY)) == 0u) return;
    Pass pass = Pass((orders & PASS_FROM_BACK) != 0u ? 1u : 0u, (orders & PASS_GENERATES) != 0u,
                     (orders & PASS_CROWDED) != 0u);
    pass_parity = (orders & PASS_ODD) != 0u ? STATUS_PARITY : 0u;
    Tile tile = tile_at(claim_tile());

    if ((orders & PASS_COPY) != 0u) copy_tile(tile, pass);
    else if (take_seat()) scatter_tile(tile, pass);
}
