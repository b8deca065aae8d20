// Writes the sort key of each element, or after culling of each visible one, in input order.
#include "depth/vertices.glsl"
#include "include/group_scan.glsl"

layout(std430, binding = BINDING_KEYS) writeonly buffer KeyBlock { uint key_words[]; };
layout(std430, binding = BINDING_VALUES) writeonly buffer IndexBlock { uint index_words[]; };

shared uint masks[MASK_WORDS];
shared uint first_targets[MASK_WORDS];

// Float bits for 32-bit keys, a step number for fewer bits. Either way the farthest is the greatest.
uint depth_key(uint vertex) {
    uint farthest = p_end_bit == 32u ? 0x7FFFFFFFu : (1u << p_end_bit) - 1u;
    vec3 view;
    if (!load_view_position(vertex, view)) return farthest;
    precise float squared = (view.x * view.x + view.y * view.y) + view.z * view.z;
    precise float depth = (p_mode & DEPTH_BY_DISTANCE) != 0u ? squared : -view.z;

    // GPUs differ in the bits of a NaN, the sign of a zero, and whether they keep denormals.
    if (is_nan(depth)) return farthest;
    uint bits = (floatBitsToUint(depth) & 0x7F800000u) == 0u ? 0u : floatBitsToUint(depth);
    if (p_end_bit == 32u) return bits;

    precise float steps = (uintBitsToFloat(bits) - camera_row(8u).y) * camera_row(8u).z;
    return min(uint(clamp(steps, 0.0, 2147483648.0)), farthest);
}

void write_element(uint element, uint target) {
    uint vertex = vertex_of(element);
    AT(key_words, p_base_keys + target) = depth_key(vertex);
    // Where the vertex number is the position, the sort's first pass writes it.
    if (p_generate_indices == 0u) AT(index_words, p_base_values + target) = vertex;
}

void write_visible_elements(uint first) {
    uint mask = seat.thread < MASK_WORDS ? STATE(p_mask_table + group_index() * MASK_WORDS + seat.thread) : 0u;
    uint target = STATE(p_tile_list + group_index()) + group_exclusive_sum(uint(bitCount(mask)));
    if (seat.thread < MASK_WORDS) {
        masks[seat.thread] = mask;
        first_targets[seat.thread] = target;
    }
    barrier(); // Every mask and its first target are known before the elements look theirs up.

    for (uint at = seat.thread; at < DEPTH_TILE; at += uint(GROUP_SIZE)) {
        uint bit = 1u << (at % 32u);
        if ((masks[at / 32u] & bit) != 0u)
            write_element(first + at, first_targets[at / 32u] + uint(bitCount(masks[at / 32u] & (bit - 1u))));
    }
}

void main() {
    take_seat();
    uint first = group_index() * DEPTH_TILE;
    if ((p_mode & DEPTH_CULLED) != 0u) {
        write_visible_elements(first);
    } else {
        uint end = min(first + DEPTH_TILE, element_count());
        for (uint at = first + seat.thread; at < end; at += uint(GROUP_SIZE)) write_element(at, at);
    }
}
