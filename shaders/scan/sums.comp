// The first kernel of a reduce-then-scan prefix sum. Each group adds up its span.
//
// Inputs:  SOURCE, whose bound window begins at word p_window_first
// Outputs: SUMS, one for each span
// Shared:  only that of scan/span.glsl
#include "include/count.glsl"
#include "scan/span.glsl"
#include "scan/words.glsl"

void main() {
    Thread thread;
    this_thread(thread);
    uint end = span_end(element_count()) - p_window_first;
    uint own_sum = 0u;
    for (uint tile_begin = span_begin() - p_window_first; tile_begin < end; tile_begin += TILE_SIZE) {
        uvec4 quads[QUADS];
        load_quads(part_of(thread, tile_begin, end), quads);
        own_sum += sum_of_quads(quads);
    }
    write_span_sum(thread, own_sum);
}
