// The third kernel (CUB's downsweep) of a reduce-then-scan pass, for the portable and subgroup paths and for long
// segments. Each group scatters one tile. scatter.glsl has the pass itself, and the map of shared memory.
//
// Inputs: p_pass, p_generates_values (each value is the element's position), p_only_copies
#include "reduce_then_scan/scatter.glsl"

void main() {
    scatter_range(tile_at(group_index()), Pass(p_pass, 0u, SOURCE, p_generates_values != 0u, true, NO_DOMINANT_DIGIT), p_only_copies != 0u);
}
