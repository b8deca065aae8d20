// Writes the caller's indices for the sorted elements, up to a limit, and their number. Each word has one invocation.
#include "include/count.glsl"
#include "include/group.glsl"

// The sorted elements that are listed: `tied` of them from `first`, and the others from `rest` on.
struct Kept {
    uint count;
    uint first;
    uint tied;
    uint rest;
};

// The first position in [low, high) at which a key starts, or stops, being this one.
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
