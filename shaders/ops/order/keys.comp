// Writes the keys of a depth sort or of a key function, in input order, for a key sort to follow.
//
// Inputs:  the key loader's, whose bound window begins at element p_first_element
//          p_is_culled: only the elements in MASKS are written, without gaps, from the tile's TILE_STARTS on
// Outputs: TARGET_KEYS. TARGET_VALUES gets the element's entry in INPUT_INDICES with SORTS_LIST, and otherwise with
//          p_writes_values its number.
// Shared:  the tile's masks, and for each of them the position of its first visible element in the output
#include "block/group_scan.glsl"
#include "ops/order/masks.glsl"

shared uint first_targets[MASK_WORDS];

void write_element(uint element, uint target) {
    Key loaded;
    load_key_of(element - p_first_element, loaded);
    Key stored = finish_key(loaded);
    KEY_INTO(TARGET_KEYS, target * uint(KEY_WORDS), stored);
#if SORTS_LIST
    TARGET_VALUES(target) = INPUT_INDICES(element);
#else
    // Where the element's number is its position, the sort's first pass writes it.
    if (p_writes_values != 0u) TARGET_VALUES(target) = element;
#endif
}

void write_visible_elements(Thread thread, uint first) {
    uint mask = thread.index < MASK_WORDS ? MASKS(group_index() * MASK_WORDS + thread.index) : 0u;
    uint target = TILE_STARTS(group_index()) + group_exclusive_sum(thread, uint(bitCount(mask)));
    if (thread.index < MASK_WORDS) {
        masks[thread.index] = mask;
        first_targets[thread.index] = target;
    }
    barrier(); // Every mask and its first target are known before the elements look theirs up.

    for (uint at = thread.index; at < TILE_SIZE; at += uint(GROUP_SIZE)) {
        uint bit = 1u << (at % 32u);
        if ((masks[at / 32u] & bit) != 0u)
            write_element(first + at, first_targets[at / 32u] + uint(bitCount(masks[at / 32u] & (bit - 1u))));
    }
}

void main() {
    Thread thread;
    this_thread(thread);
    uint first = group_index() * TILE_SIZE;
    if (p_is_culled != 0u) {
        write_visible_elements(thread, first);
    } else {
        uint end = first + elements_in_tile();
        for (uint at = first + thread.index; at < end; at += uint(GROUP_SIZE)) write_element(at, at);
    }
}
