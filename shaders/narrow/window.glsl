// Keys are numbered from the start of the bound window, which is key p_first_key of the array.
#include "include/count.glsl"
#include "include/group.glsl"
#include "narrow/form.glsl"

uint tile_begin() {
    return group_index() * uint(GROUP_SIZE * ITEMS) - p_first_key;
}

uint window_count() {
    uint count = element_count();
    return count - min(p_first_key, count);
}
