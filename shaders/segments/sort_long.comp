// The reduce-then-scan passes of long segments in one dispatch of persistent groups, for sorts that seldom have any.
// A pass has two phases: counting, whose last group also scans, and the scatter. The passes go back and forth between
// SOURCE and TARGET, and one after the last digit only copies.
//
// Inputs: passes [p_first_pass, p_end_pass), p_generates_values, and the tables of reduce_then_scan/scatter.glsl
// Shared: while counting, scatter_offsets holds the tile's counts. For the scatter, see that file.
#include "segments/phases.glsl"
#include "reduce_then_scan/scatter.glsl"
#include "reduce_then_scan/scan.glsl"

void count_range(Thread thread, TileRange range, Pass pass) {
    scatter_offsets[thread.index] = 0u;
    barrier(); // Every count is zero before anyone adds.
    if (range.size != 0u) {
        Tile tile = lay_out_tile(thread, range.size);
        Key keys[ITEMS];
        load_keys(tile, pass.selector, range.first, keys);
        Digit digit = digit_of_pass(pass.index);
        FOR_EACH_ITEM(i) if (position_of(tile, i) < range.size) atomicAdd(scatter_offsets[digit_of(keys[i], digit)], 1u);
    }
    barrier(); // Every key is counted before the counts are written.
    TILE_COUNTS(range.index * RADIX + thread.index) = scatter_offsets[thread.index];
}

void run_phase(Thread thread, uint phase, uint tiles) {
    uint index = phase / 2u;
    Pass pass = Pass(index, 0u, (index - p_first_pass) % 2u, p_generates_values != 0u && index == 0u, true, NO_DOMINANT_DIGIT);
    bool counts = phase % 2u == 0u;
    bool only_copies = index == pass_count();
    uint own_tiles = 0u;
    for (uint tile = take_tile(phase); tile < tiles; tile = take_tile(phase), ++own_tiles) {
        if (!counts) scatter_range(tile_at(tile), pass, only_copies);
        else if (!only_copies) count_range(thread, tile_at(tile), pass);
    }
    if (!report_done(phase, own_tiles, tiles)) return;
    if (counts && !only_copies) scan_top(thread, p_base_tile_counts, tiles);
    open_phase(phase + 1u);
}

void main() {
    uint tiles = tile_count();
    Thread thread;
    if (group_index() >= tiles || !this_thread(thread)) return;
    for (uint phase = 2u * p_first_pass; phase < 2u * p_end_pass && wait_for_phase(phase, tiles); ++phase) run_phase(thread, phase, tiles);
}
