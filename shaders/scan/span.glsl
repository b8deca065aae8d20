// A reduce-then-scan in two kernels. In both, each group goes through one span of p_span elements, tile by tile. Spans
// are so few that a group adds up the sums of all earlier ones itself, which saves a dispatch.
// Inputs: p_span. SUMS has a word for each span.
// Shared: that of the group scan, and two sums.
#include "block/group_scan.glsl"

uint span_begin() {
    return group_index() * p_span;
}

// A span past the count ends where it begins.
uint span_end(uint count) {
    return clamp(count, span_begin(), span_begin() + p_span);
}

shared uint tile_sum;

// Returns the sum over the threads before this one, and adds the whole group's to `running`.
uint running_exclusive_sum(Thread thread, uint value, inout uint running) {
    uint before = group_exclusive_sum(thread, value);
    if (is_last_thread(thread)) tile_sum = before + value;
    barrier(); // The sum is written before it is read. The next scan's barriers lie before it is replaced.
    before += running;
    running += tile_sum;
    return before;
}

shared uint group_total;

// A kernel calls this at most once. It is quicker than a scan, since no thread adds up a run serially.
uint group_sum(Thread thread, uint value) {
    if (thread.index == 0u) group_total = 0u;
    barrier(); // The total is zero before anyone adds to it.
    atomicAdd(group_total, value);
    barrier(); // Every part is added before the total is read.
    return group_total;
}

void write_span_sum(Thread thread, uint own_sum) {
    uint sum = group_sum(thread, own_sum);
    if (thread.index == 0u) SUMS(group_index()) = sum;
}

// The second kernel calls this, after the first has written SUMS.
uint sum_of_earlier_spans(Thread thread) {
    uint own_sum = 0u;
    for (uint span = thread.index; span < group_index(); span += uint(GROUP_SIZE)) own_sum += SUMS(span);
    return group_sum(thread, own_sum);
}
