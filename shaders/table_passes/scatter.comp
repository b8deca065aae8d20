// The scatter of the portable and subgroup paths, and of long segments.
#include "table_passes/scatter.glsl"

void main() {
    scatter_range(tile_at(group_index()), Pass(p_pass, 0u, SOURCE, p_generates_values != 0u, NO_CROWD), p_only_copies != 0u);
}
