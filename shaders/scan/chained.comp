// A single-pass prefix sum. Each group scans one tile in registers, publishes its sum, and adds those of the earlier
// tiles. Each subgroup takes a consecutive part of the tile, with its quads striped over the lanes.
//
// Inputs:  those of tile_sums.glsl, and the window of SOURCE
// Outputs: the window of TARGET, and with p_reports_total the sum of all in TOTAL
// Shared:  that of tile_sums.glsl
#include "include/count.glsl"
#include "scan/tile_sums.glsl"

uint term_at(uint at) {
    return SOURCE(at);
}

void scan_within_subgroup(uint running, inout uvec4 quads[QUADS]) {
    FOR_EACH_QUAD(q) {
        uint quad_sum = sum_of_quad(quads[q]);
        quads[q] = scan_quad(quads[q], running + subgroup_inclusive_sum(quad_sum) - quad_sum);
        running += subgroup_sum(quad_sum);
    }
}

void main() {
    Thread thread;
    if (!this_thread(thread)) return;
    uint count = element_count();
    uint end = count - min(p_window_first, count);
    uint carried = sum_of_earlier_windows();

    ThreadPart part = ThreadPart(own_tile() * TILE_SIZE + thread.subgroup * thread.width * uint(ITEMS) + 4u * thread.lane, 4u * thread.width, end);
    uvec4 quads[QUADS];
    load_quads(part, quads);
    uint tile_sum;
    uint before_subgroup = publish_own_tile(thread, sum_of_quads(quads), tile_sum);
    scan_within_subgroup(before_subgroup, quads);
    uint earlier = carried + sum_of_earlier_tiles(thread, end);
    FOR_EACH_QUAD(q) quads[q] += earlier;
    store_quads(part, quads);

    if (ends_window(thread)) {
        SUMS(p_window) = earlier + tile_sum;
        if (p_reports_total != 0u) TOTAL(0u) = earlier + tile_sum;
    }
    clear_sums_if_last(thread);
}
