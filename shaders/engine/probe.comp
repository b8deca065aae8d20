// Measures the subgroup width into WIDTH, since drivers report widths that they do not run.
#include "include/subgroup.glsl"

void main() {
    uvec2 lanes = subgroup_ballot(true);
    if (invocation_index() == 0u) WIDTH(0u) = count_lanes(lanes);
}
