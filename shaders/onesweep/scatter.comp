// One radix pass of onesweep, after histogram.comp. By its pass flags it sorts by one digit, copies, or does nothing.
// scatter.glsl has the pass itself, and the map of shared memory.
//
// Inputs: PASS_FLAGS(p_pass)    see pass_flags.glsl
//         DIGIT_OFFSETS         for each digit and value, where its keys begin in the result
//         p_reads_alternate     SOURCE is bound to the alternate buffer. If the flags differ, the pass runs backwards.
//         p_is_top_pass         this is one of the two passes before the local sort
//         IS_SORTED             the local sort has succeeded, so the ordinary passes have nothing to do
//         DROPS_KEYS            optional, for the first pass after loading_histogram.comp: see drop_keys.glsl
#include "onesweep/pass_flags.glsl"
#include "onesweep/scatter.glsl"

void copy_tiles(Pass pass, uint tiles) {
    uint stride = is_persistent() ? p_tile_stride : tiles;
    for (uint index = group_index(); index < tiles; index += stride) copy_tile(tile_at(index), pass);
}

PerDigit digit_offsets(Thread thread, Pass pass) {
    PerDigit offsets = all_zero();
    if (owns_digits(thread)) {
        for (uint j = 0u; j < OWNED_DIGITS; ++j) offsets.of[j] = DIGIT_OFFSETS(pass.index * RADIX + owned_digit(thread, j));
    }
    return offsets;
}

void main() {
    report_kept_count();
    bool is_top_pass = p_is_top_pass != 0u;
    uint flags = PASS_FLAGS(p_pass);
    bool is_sorted = IS_SORTED(0u) != 0u;
    if ((flags & (PASS_SORT | PASS_COPY)) == 0u || (is_sorted && !is_top_pass)) return;

    Pass pass;
    pass.index = flags >> PASS_INDEX_SHIFT;
    pass.first_sorted = is_top_pass ? pass.index - p_pass : 0u;
    pass.selector = ((flags & PASS_FROM_ALTERNATE) != 0u) == (p_reads_alternate != 0u) ? SOURCE : TARGET;
    pass.generates_values = (flags & PASS_GENERATES) != 0u;
    pass.writes_keys = (flags & PASS_OMITS_KEYS) == 0u;
    pass.dominant_digit = (flags & PASS_HAS_DOMINANT_DIGIT) != 0u ? (flags >> PASS_DOMINANT_DIGIT_SHIFT) % RADIX : NO_DOMINANT_DIGIT;
    uint parity = (flags & PASS_ODD) != 0u ? STATUS_PARITY : 0u;
    uint tiles = tile_count();

    Thread thread;
    if ((flags & PASS_COPY) != 0u) copy_tiles(pass, tiles);
    else if (this_thread(thread)) scatter_tiles(thread, parity, pass, digit_offsets(thread, pass), tiles);
}
