// The scatter of the onesweep path, which follows the histogram's orders.
// A wide key is staged three times a pass, in up to eight passes, so there the banks' conflicts add up.
#if KEY_WORDS == 2 && FIXED_WIDTH
#define PADS_ROWS
#endif
#include "onesweep/orders.glsl"
#include "onesweep/scatter.glsl"

void copy_tiles(Pass pass, uint tiles) {
    uint stride = stays_for_more_tiles() ? p_tile_stride : tiles;
    for (uint index = group_index(); index < tiles; index += stride) copy_tile(tile_at(index), pass);
}

PerDigit digit_offsets(Seat seat, Pass pass) {
    PerDigit offsets = all_zero();
    if (owns_digits(seat)) {
        for (uint j = 0u; j < OWNED_DIGITS; ++j) offsets.of[j] = DIGIT_OFFSETS(pass.index * RADIX + owned_digit(seat, j));
    }
    return offsets;
}

void main() {
    bool is_top_pass = p_is_top_pass != 0u;
    uint orders = ORDERS(p_pass);
    bool is_finished = FINISHED(0u) != 0u;
    if ((orders & (PASS_SORT | PASS_COPY)) == 0u || (is_finished && !is_top_pass)) return;

    Pass pass;
    pass.index = orders >> PASS_INDEX_SHIFT;
    pass.first_sorted = is_top_pass ? pass.index - p_pass : 0u;
    pass.read_side = ((orders & PASS_FROM_SPARE) != 0u) == (p_reads_spare != 0u) ? SOURCE : TARGET;
    pass.generates_values = (orders & PASS_GENERATES) != 0u;
    pass.crowded_value = (orders & PASS_CROWDED) != 0u ? (orders >> PASS_CROWD_SHIFT) % RADIX : NO_CROWD;
    uint parity = (orders & PASS_ODD) != 0u ? STATUS_PARITY : 0u;
    uint tiles = tile_count();

    Seat seat;
    if ((orders & PASS_COPY) != 0u) copy_tiles(pass, tiles);
    else if (take_seat(seat)) scatter_tiles(seat, parity, pass, digit_offsets(seat, pass), tiles);
}
