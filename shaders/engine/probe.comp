// Measures the subgroup width into WIDTH, which starts as 0, since drivers report widths that they do not run.
// Compiled without subgroups, it writes 1, which shows that dispatches run at all.
#include "include/group.glsl"
#if SUBGROUP_API != 0
#include "include/subgroup.glsl"
// A mask holds 64 lanes and Adreno has 128, so the lanes' numbers count too.
uint least_width() {
    return max(count_lanes(subgroup_ballot(true)), subgroup_lane() + 1u);
}
#else
uint least_width() {
    return 1u;
}
#endif

void main() {
    atomicMax(WIDTH(0u), least_width());
}
