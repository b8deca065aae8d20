// Scans each span, from the sum of those before it. In place, an invocation writes only words that it has read itself.
#include "scan/span.glsl"

shared uint tile_sum;

// Returns the sum over the invocations before this one, and adds the whole group's to `running`.
uint advance(Thread thread, uint value, inout uint running) {
    uint before = group_exclusive_sum(thread, value);
    if (thread.index == uint(GROUP_SIZE) - 1u) tile_sum = before + value;
    barrier(); // The sum is written before it is read. The next scan's barriers lie before it is replaced.
    before += running;
    running += tile_sum;
    return before;
}

void main() {
    uint end = span_end();
    uint tile_begin = span_begin();
    if (tile_begin == end && group_index() != 0u) return;
    Thread thread;
    this_thread(thread);
    uvec4 next[QUADS];
    load_share(share_of(thread, tile_begin, end), next);
    uint earlier = 0u;
    for (uint span = thread.index; span < group_index(); span += uint(GROUP_SIZE)) earlier += SUMS(span);
    uint running = 0u;
    advance(thread, earlier, running);

    do {
        uvec4 quads[QUADS] = next;
        // Before the barriers, so that the next tile arrives meanwhile.
        load_share(share_of(thread, tile_begin + TILE_SIZE, end), next);
        uint sum = advance(thread, sum_of_share(quads), running);
        FOR_EACH_QUAD(q) {
            uint quad_sum = sum_of_quad(quads[q]);
            quads[q] = scan_quad(quads[q], sum);
            sum += quad_sum;
        }
        store_share(share_of(thread, tile_begin, end), quads);
    } while ((tile_begin += TILE_SIZE) < end);
    if (p_reports_total != 0u && thread.index == 0u && p_window_first + end == element_count()) TOTAL(0u) = running;
}
