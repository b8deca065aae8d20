// The first kernel of a reduce-then-scan prefix sum. Each group adds up its span of SOURCE.
//
// Outputs: SUMS, one for each span
// Shared:  only that of the group scan
#include "scan/span.glsl"

void main() {
    Thread thread;
    this_thread(thread);
    uint end = span_end();
    uint own_sum = 0u;
    for (uint tile_begin = span_begin(); tile_begin < end; tile_begin += TILE_SIZE) {
        uvec4 quads[QUADS];
        load_quads(part_of(thread, tile_begin, end), quads);
        own_sum += sum_of_quads(quads);
    }
    write_span_sum(thread, own_sum);
}
