// The scatter of the portable and subgroup paths, and of long segments.
#include "reduce_then_scan/scatter.glsl"

void main() {
    scatter_range(tile_at(group_index()), Pass(p_pass, 0u, SOURCE, p_generates_values != 0u, NO_DOMINANT_DIGIT), p_only_copies != 0u);
}
