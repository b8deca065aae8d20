// Each group moves p_span consecutive elements.
#include "include/count.glsl"
#include "include/group.glsl"

uint span_begin() {
    return group_index() * p_span;
}

// Returns 0 for a group past the count.
uint span_size() {
    uint count = element_count();
    return min(count - min(span_begin(), count), p_span);
}
