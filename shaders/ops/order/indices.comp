// Turns sorted elements into the caller's index buffer, for triangles, 16-bit indices or a limit. Each output word is
// written by one thread.
//
// Inputs:  SORTED_ELEMENTS, of p_corners indices each. With p_has_list those come from INPUT_INDICES.
//          p_limit elements are kept: the first, or with p_keeps_end the last, for which SORTED_KEYS shows the ties.
// Outputs: INDICES, of p_index_bits each, and with p_reports_count their number in REPORT
// Shared:  none
#include "include/count.glsl"
#include "include/group.glsl"

// `count` sorted elements are kept: `tied` of them from position `first` on, and the others from `rest` on.
struct Kept {
    uint count;
    uint first;
    uint tied;
    uint rest;
};

// Returns the first position in [low, high) at which the run of this key starts, or at which it has ended.
uint edge_of_run(uint key, bool starts, uint low, uint high) {
    while (low < high) {
        uint middle = low + (high - low) / 2u;
        if ((SORTED_KEYS(middle) == key) == starts) high = middle;
        else low = middle + 1u;
    }
    return low;
}

Kept find_kept() {
    uint sorted = element_count();
    uint count = min(sorted, p_limit);
    if (p_keeps_end == 0u || count == sorted) return Kept(count, 0u, 0u, 0u);
    uint cut = sorted - count;
    uint key = SORTED_KEYS(cut);
    if (SORTED_KEYS(cut - 1u) != key) return Kept(count, 0u, 0u, cut);
    // The cut falls among ties, of which the earliest stay.
    uint run_end = edge_of_run(key, false, cut, sorted);
    return Kept(count, edge_of_run(key, true, 0u, cut), run_end - cut, run_end);
}

uint index_at(Kept kept, uint at) {
    uint place = at / p_corners;
    uint element = SORTED_ELEMENTS(place < kept.tied ? kept.first + place : kept.rest + place - kept.tied);
    uint corner = min(element, p_count - 1u) * p_corners + at % p_corners;
    if (p_has_list == 0u) return corner;
    return p_index_bits == 32u ? INPUT_INDICES(corner) : INPUT_INDICES(corner / 2u) >> (corner % 2u * 16u);
}

uint word_at(Kept kept, uint word) {
    if (p_index_bits == 32u) return index_at(kept, word);
    uint upper = 2u * word + 1u < kept.count * p_corners ? index_at(kept, 2u * word + 1u) : INDICES(word) >> 16;
    return (index_at(kept, 2u * word) & 0xFFFFu) | upper << 16;
}

void main() {
    Kept kept = find_kept();
    uint first = group_index() * uint(GROUP_SIZE * ITEMS) + invocation_index();
    if (first == 0u && p_reports_count != 0u) REPORT(0u) = kept.count * p_corners;
    uint words = divide_up(kept.count * p_corners, 32u / p_index_bits);
    FOR_EACH_ITEM(i) {
        uint word = first + i * uint(GROUP_SIZE);
        if (word < words) INDICES(word) = word_at(kept, word);
    }
}
