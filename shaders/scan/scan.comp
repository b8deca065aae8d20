// The second kernel of a reduce-then-scan prefix sum. Each group adds up the sums of the earlier spans, and scans its
// own from there. It works in place too, since a thread writes only words that it has read itself.
//
// Inputs:  SOURCE, whose bound window begins at word p_window_first, and SUMS from sums.comp
// Outputs: TARGET, and with p_reports_total the sum of all in TOTAL
// Shared:  that of span.glsl
#include "include/count.glsl"
#include "scan/span.glsl"
#include "scan/words.glsl"

void main() {
    uint end = span_end(element_count()) - p_window_first;
    uint tile_begin = span_begin() - p_window_first;
    if (tile_begin == end && group_index() != 0u) return;
    Thread thread;
    this_thread(thread);
    uvec4 next[QUADS];
    load_quads(part_of(thread, tile_begin, end), next);
    uint running = sum_of_earlier_spans(thread);

    do {
        uvec4 quads[QUADS] = next;
        // The next tile's loads start before the barriers, so that it arrives meanwhile.
        load_quads(part_of(thread, tile_begin + TILE_SIZE, end), next);
        uint sum = running_exclusive_sum(thread, sum_of_quads(quads), running);
        FOR_EACH_QUAD(q) {
            uint quad_sum = sum_of_quad(quads[q]);
            quads[q] = scan_quad(quads[q], sum);
            sum += quad_sum;
        }
        store_quads(part_of(thread, tile_begin, end), quads);
    } while ((tile_begin += TILE_SIZE) < end);
    if (p_reports_total != 0u && thread.index == 0u && p_window_first + end == element_count()) TOTAL(0u) = running;
}
