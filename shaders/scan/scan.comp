// Scans each span, from the sum of those before it. In place, an invocation writes only words that it has read itself.
#include "scan/span.glsl"

shared uint tile_sum;

// Returns the sum over the invocations before this one, and adds the whole group's to `running`.
uint advance(Seat seat, uint value, inout uint running) {
    uint before = group_exclusive_sum(seat, value);
    if (seat.thread == uint(GROUP_SIZE) - 1u) tile_sum = before + value;
    barrier(); // The sum is written before it is read. The next scan's barriers lie before it is replaced.
    before += running;
    running += tile_sum;
    return before;
}

void main() {
    uint end = span_end();
    uint tile_begin = span_begin();
    if (tile_begin == end && group_index() != 0u) return;
    Seat seat;
    take_seat(seat);
    uvec4 next[QUADS];
    load_share(share_of(seat, tile_begin, end), next);
    uint earlier = 0u;
    for (uint span = seat.thread; span < group_index(); span += uint(GROUP_SIZE)) earlier += SUMS(span);
    uint running = 0u;
    advance(seat, earlier, running);

    do {
        uvec4 quads[QUADS] = next;
        // Before the barriers, so that the next tile arrives meanwhile.
        load_share(share_of(seat, tile_begin + TILE_SIZE, end), next);
        uint sum = advance(seat, sum_of_share(quads), running);
        FOR_EACH_QUAD(q) {
            uint quad_sum = sum_of_quad(quads[q]);
            quads[q] = scan_quad(quads[q], sum);
            sum += quad_sum;
        }
        store_share(share_of(seat, tile_begin, end), quads);
    } while ((tile_begin += TILE_SIZE) < end);
    if (p_reports_total != 0u && seat.thread == 0u && p_window_first + end == element_count()) TOTAL(0u) = running;
}
