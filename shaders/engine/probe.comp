// Measures the subgroup width into WIDTH, since drivers report widths that they do not run. Compiled without
// subgroups, it writes 1, which shows that dispatches run at all.
#include "include/group.glsl"
#if SUBGROUP_API != 0
#include "include/subgroup.glsl"
#else
uint subgroup_width() {
    return 1u;
}
#endif

void main() {
    uint width = subgroup_width();
    if (invocation_index() == 0u) WIDTH(0u) = width;
}
