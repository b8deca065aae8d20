// Copies the first p_limit elements of each sorted segment to a row of the output. One thread writes each word, and
// preserves the parts that get no element.
//
// Inputs:  those of bounds.glsl, and SOURCE, whose elements have p_element_parts parts of p_part_bits each.
//          With p_has_positions the source is not sorted, and POSITIONS says where each sorted element lies in it.
// Outputs: TARGET
// Shared:  none
#include "include/group.glsl"
#include "segments/bounds.glsl"

const uint NO_PART = 0xFFFFFFFFu;

// Returns the source's part that belongs at this part of the target.
uint origin_of(uint part, uint count) {
    uint element = part / p_element_parts;
    uint segment = element / p_limit;
    if (segment >= segment_count()) return NO_PART;
    uvec2 bounds = segment_bounds(segment, count);
    uint position = bounds.x + element % p_limit;
    if (position >= bounds.y) return NO_PART;
    // Segments that overlap may have left any word there.
    if (p_has_positions != 0u) position = min(POSITIONS(position), count - 1u);
    return position * p_element_parts + part % p_element_parts;
}

void main() {
    uint count = element_count();
    uint word = group_index() * uint(GROUP_SIZE) + invocation_index();
    uint word_parts = 32u / p_part_bits;
    uint part_mask = 0xFFFFFFFFu >> (32u - p_part_bits);
    uint bits = 0u;
    uint written = 0u;
    for (uint part = 0u; part < word_parts; ++part) {
        uint origin = origin_of(word * word_parts + part, count);
        if (origin == NO_PART) continue;
        bits |= (SOURCE(origin / word_parts) >> (origin % word_parts * p_part_bits) & part_mask) << (part * p_part_bits);
        written |= part_mask << (part * p_part_bits);
    }
    if (written == 0u) return;
    if (written != 0xFFFFFFFFu) bits |= TARGET(word) & ~written;
    TARGET(word) = bits;
}
