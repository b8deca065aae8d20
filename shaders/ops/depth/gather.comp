// Copies one attribute from the listed vertices to their corners, for vertex buffers that exceed a binding. A dispatch
// sees one window of each, and leaves out the corners whose vertex lies in another.
//
// Inputs:  a list of p_corner_count corners. SOURCE has p_bound_vertices from p_first_vertex on. The first begins
//          p_lead half words into it, and they lie p_stride half words apart.
// Outputs: TARGET, which has p_words for each corner from p_first_corner on
// Shared:  none
#include "include/group.glsl"
#include "ops/depth/list.glsl"

void main() {
    uint corner = group_index() * uint(GROUP_SIZE) + invocation_index();
    if (corner >= p_corner_count) return;
    uint vertex = listed_vertex(corner) - p_first_vertex;
    if (vertex >= p_bound_vertices) return;
    uint at = p_lead + vertex * p_stride;
    for (uint i = 0u; i < p_words; ++i) {
        uint word = SOURCE(at / 2u + i);
        // Only a position of three half words can begin within a word, and it ends with the next one.
        if (at % 2u != 0u) word = word >> 16 | SOURCE(at / 2u + 1u) << 16;
        TARGET((corner - p_first_corner) * p_words + i) = word;
    }
}
