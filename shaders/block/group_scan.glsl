// An exclusive prefix sum over the first SCAN_THREADS threads, like CUB's BlockScan. The whole group calls it, with a
// barrier between two calls. It uses subgroup arithmetic if the step has that, and otherwise rakes shared memory.
// Inputs: optionally SCAN_THREADS, as a uint.
#include "include/thread.glsl"

#ifndef SCAN_THREADS
#define SCAN_THREADS uint(GROUP_SIZE < 256 ? GROUP_SIZE : 256)
#endif

#if SUBGROUP_ARITHMETIC

const uint SCAN_SUBGROUPS = SCAN_THREADS / uint(MIN_WIDTH);
shared uint subgroup_totals[SCAN_SUBGROUPS];

uint group_exclusive_sum(Thread thread, uint value) {
    uint inclusive = subgroup_inclusive_sum(value);
    if (thread.lane == thread.width - 1u && thread.subgroup < SCAN_SUBGROUPS) subgroup_totals[thread.subgroup] = inclusive;
    barrier(); // Each subgroup's total is written before later subgroups add it.
    uint sum = inclusive - value;
    if (SCAN_SUBGROUPS <= uint(MIN_WIDTH)) {
        uint total = subgroup_totals[min(thread.lane, min(thread.subgroup, SCAN_SUBGROUPS - 1u))];
        return sum + subgroup_sum(mix(0u, total, thread.lane < thread.subgroup));
    }
    for (uint earlier = 0u; earlier < SCAN_SUBGROUPS - 1u; ++earlier)
        if (earlier < thread.subgroup) sum += subgroup_totals[earlier];
    return sum;
}

#else

// One thread scans each run of this many values serially.
const uint SCAN_RUN = 16u;
const uint SCAN_RUNS = SCAN_THREADS / SCAN_RUN;
// An extra word after each run holds its sum, and keeps the scanning threads in different banks.
shared uint scan_runs[SCAN_RUNS * (SCAN_RUN + 1u)];
shared uint scan_run_starts[SCAN_RUNS > SCAN_RUN ? SCAN_RUNS : 1u];

// With many runs, it pays to add up the earlier ones once for each run, and not in every thread.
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
    barrier(); // A run is complete before one thread scans it.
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
