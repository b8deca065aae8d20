// A single-pass prefix sum. Each group scans one tile in registers, publishes its sum, and adds those of the earlier
// tiles. Each subgroup takes a consecutive part of the tile, with its quads striped over the lanes.
//
// Inputs:  SOURCE. A long array takes several dispatches: this is number p_window, and begins at word p_window_first.
// Outputs: TARGET. SUMS carries the total to the next dispatch, and with p_reports_total TOTAL gets it too.
// Shared:  that of the group scan, and the few words of tile_sums.glsl
#include "block/group_scan.glsl"
#include "include/count.glsl"
#include "scan/tile_sums.glsl"

// Returns the tile's sum in the last thread.
uint scan_tile(Thread thread, uint tile, inout uvec4 quads[QUADS]) {
    uint own_sum = sum_of_quads(quads);
    uint before = group_exclusive_sum(thread, own_sum);
    if (thread.index == uint(GROUP_SIZE) - 1u) publish_sum(tile, before + own_sum);
    uint running = subgroup_sum(thread.lane == 0u ? before : 0u);
    FOR_EACH_QUAD(q) {
        uint quad_sum = sum_of_quad(quads[q]);
        quads[q] = scan_quad(quads[q], running + subgroup_inclusive_sum(quad_sum) - quad_sum);
        running += subgroup_sum(quad_sum);
    }
    // The sum is published before any word of the tile is overwritten.
    if (thread.index == uint(GROUP_SIZE) - 1u) memoryBarrierBuffer();
    return before + own_sum;
}

void main() {
    Thread thread;
    if (!this_thread(thread)) return;
    uint count = element_count();
    uint end = count - min(p_window_first, count);
    uint tile = group_index() - p_first_group;
    uint carried = p_window != 0u ? SUMS(p_window - 1u) : 0u;
    clear_earlier_sum(thread);

    ThreadPart part = ThreadPart(tile * TILE_SIZE + thread.subgroup * thread.width * uint(ITEMS) + 4u * thread.lane, 4u * thread.width, end);
    uvec4 quads[QUADS];
    load_quads(part, quads);
    uint tile_sum = scan_tile(thread, tile, quads);
    uint earlier = carried + sum_of_earlier_tiles(thread, min(tile, divide_up(end, TILE_SIZE)), end);
    FOR_EACH_QUAD(q) quads[q] += earlier;
    store_quads(part, quads);

    if (thread.index == uint(GROUP_SIZE) - 1u && tile == gl_NumWorkGroups.x - 1u) {
        SUMS(p_window) = earlier + tile_sum;
        if (p_reports_total != 0u) TOTAL(0u) = earlier + tile_sum;
    }
    clear_sums_if_last(thread);
}
