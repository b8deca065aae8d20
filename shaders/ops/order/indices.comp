// Turns sorted elements into the caller's index buffer, for corners, 16-bit indices, a limit or a sort in place. Each
// output word is written by one thread.
//
// Inputs:  SORTED_ELEMENTS, of CORNERS indices each. With HAS_LIST those come from INPUT_INDICES.
//          p_limit elements are kept: the first, or with p_keeps_end the last, for which SORTED_KEYS shows the ties.
//          Keys whose p_side_bit is as in p_behind_key lie behind the eye, and are the last to be kept.
// Outputs: INDICES, of INDEX_BITS each, and with p_reports_count their number in REPORT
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

// Returns the first position in [low, high) at which the run of keys with these masked bits starts, or at which it has ended.
uint edge_of_run(uint key, uint mask, bool starts, uint low, uint high) {
    while (low < high) {
        uint middle = low + (high - low) / 2u;
        if (((SORTED_KEYS(middle) & mask) == key) == starts) high = middle;
        else low = middle + 1u;
    }
    return low;
}

// Keeps the last `count` of the elements before `end`.
Kept last_before(uint end, uint count) {
    uint cut = end - count;
    if (cut == 0u) return Kept(count, 0u, 0u, 0u);
    uint key = SORTED_KEYS(cut);
    if (SORTED_KEYS(cut - 1u) != key) return Kept(count, 0u, 0u, cut);
    // The cut falls among ties, of which the earliest stay.
    uint run_end = edge_of_run(key, 0xFFFFFFFFu, false, cut, end);
    return Kept(count, edge_of_run(key, 0xFFFFFFFFu, true, 0u, cut), run_end - cut, run_end);
}

uint count_behind_eye(uint sorted) {
    if (p_side_bit == 0u || (SORTED_KEYS(p_keeps_end != 0u ? sorted - 1u : 0u) & p_side_bit) != p_behind_key) return 0u;
    uint edge = edge_of_run(p_behind_key, p_side_bit, p_keeps_end != 0u, 0u, sorted);
    return p_keeps_end != 0u ? sorted - edge : edge;
}

Kept find_kept() {
    uint sorted = element_count();
    uint count = min(sorted, p_limit);
    if (count == sorted) return Kept(count, 0u, 0u, 0u);
    // Where too few lie in front of the eye, all those are kept, and the nearest of the others.
    uint behind = count_behind_eye(sorted);
    bool front_suffices = sorted - behind >= count;
    if (p_keeps_end != 0u) return front_suffices ? last_before(sorted - behind, count) : Kept(count, 0u, 0u, 0u);
    return front_suffices ? Kept(count, 0u, 0u, behind) : last_before(sorted, count);
}

uint index_at(Kept kept, uint at) {
    uint place = at / CORNERS;
    uint element = SORTED_ELEMENTS(place + mix(kept.rest - kept.tied, kept.first, place < kept.tied));
    uint corner = min(element, p_count - 1u) * CORNERS + at % CORNERS;
#if !HAS_LIST
    return corner;
#elif INDEX_BITS == 32
    return INPUT_INDICES(corner);
#else
    return INPUT_INDICES(corner / 2u) >> (corner % 2u * 16u);
#endif
}

// Indices past the last repeat it, so that no load needs a condition and those of all items overlap.
uint word_at(Kept kept, uint word, uint last) {
#if INDEX_BITS == 32
    return index_at(kept, min(word, last));
#else
    return (index_at(kept, min(2u * word, last)) & 0xFFFFu) | index_at(kept, min(2u * word + 1u, last)) << 16;
#endif
}

void main() {
    Kept kept = find_kept();
    uint indices = kept.count * CORNERS;
    uint words = divide_up(indices, 32u / uint(INDEX_BITS));
    uint first = group_index() * uint(GROUP_SIZE * ITEMS) + invocation_index();
    if (first == 0u && p_reports_count != 0u) REPORT(0u) = indices;
    if (first >= words) return;
    uint found[ITEMS];
    FOR_EACH_ITEM(i) found[i] = word_at(kept, first + i * uint(GROUP_SIZE), indices - 1u);
    FOR_EACH_ITEM(i) {
        uint word = first + i * uint(GROUP_SIZE);
        if (INDEX_BITS == 16 && 2u * word + 1u == indices) found[i] = bitfieldInsert(INDICES(word), found[i], 0, 16);
        if (word < words) INDICES(word) = found[i];
    }
}
