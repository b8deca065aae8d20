// A prefix sum over the first SCAN_THREADS threads. The whole group calls it, with a barrier between two calls.
#include "include/thread.glsl"

#ifndef SCAN_THREADS
#define SCAN_THREADS uint(GROUP_SIZE < 256 ? GROUP_SIZE : 256)
#endif

#if SUBGROUP_ARITHMETIC

const uint SCAN_ROWS = SCAN_THREADS / uint(MIN_WIDTH);
shared uint scan_row_sums[SCAN_ROWS];

uint group_exclusive_sum(Thread thread, uint value) {
    uint inclusive = subgroup_inclusive_sum(value);
    if (thread.lane == thread.width - 1u && thread.row < SCAN_ROWS) scan_row_sums[thread.row] = inclusive;
    barrier(); // Each row's sum is written before later rows add it.
    uint sum = inclusive - value;
    if (SCAN_ROWS <= uint(MIN_WIDTH)) {
        uint row_sum = scan_row_sums[min(thread.lane, min(thread.row, SCAN_ROWS - 1u))];
        return sum + subgroup_sum(mix(0u, row_sum, thread.lane < thread.row));
    }
    for (uint row = 0u; row < SCAN_ROWS - 1u; ++row)
        if (row < thread.row) sum += scan_row_sums[row];
    return sum;
}

#else

const uint SCAN_RUN = 16u;
const uint SCAN_RUNS = SCAN_THREADS / SCAN_RUN;
// The extra word in each run keeps the runs' scanners in different banks.
shared uint scan_runs[SCAN_RUNS * (SCAN_RUN + 1u)];
shared uint scan_run_starts[SCAN_RUNS > SCAN_RUN ? SCAN_RUNS : 1u];

// With many runs, it pays to add their sums up once a run.
uint sum_of_runs_before(Thread thread, uint own_run) {
    if (thread.index < SCAN_RUNS) {
        uint sum = 0u;
        for (uint run = 0u; run < SCAN_RUNS - 1u; ++run) sum += run < thread.index ? scan_runs[run * (SCAN_RUN + 1u) + SCAN_RUN] : 0u;
        scan_run_starts[thread.index] = sum;
    }
    barrier(); // Every run's start is known before it is read.
    return scan_run_starts[own_run];
}

uint group_exclusive_sum(Thread thread, uint value) {
    uint own_run = thread.index / SCAN_RUN;
    uint own_word = thread.index + own_run;
    if (thread.index < SCAN_THREADS) scan_runs[own_word] = value;
    barrier(); // A run is complete before one invocation scans it.
    if (thread.index < SCAN_RUNS) {
        uint first = thread.index * (SCAN_RUN + 1u);
        uint running = 0u;
        for (uint i = 0u; i < SCAN_RUN; ++i) {
            uint term = scan_runs[first + i];
            scan_runs[first + i] = running;
            running += term;
        }
        scan_runs[first + SCAN_RUN] = running;
    }
    barrier(); // Every run is scanned before its prefixes and its sum are read.
    if (SCAN_RUNS > SCAN_RUN) return scan_runs[own_word] + sum_of_runs_before(thread, own_run);
    if (thread.index >= SCAN_THREADS) return 0u;
    uint sum = scan_runs[own_word];
    for (uint run = 0u; run < SCAN_RUNS - 1u; ++run)
        if (run < own_run) sum += scan_runs[run * (SCAN_RUN + 1u) + SCAN_RUN];
    return sum;
}

#endif
