// Calls `visit`, which the kernel defines, for the elements that may still be wanted. p_groups groups stride through the
// tiles. A block is the items of one thread in one tile. The first pass writes the leading word of each block's least
// key to MINIMA, so that later kernels load only the few blocks that reach into the range.
#include "radix_select/elements.glsl"

void visit(Element element);

uint leading_word(Key key) {
    return low_word(shift_down(key, max(p_end_bit - p_begin_bit, 32u) - 32u));
}

// Returns the least leading word. Past the end, the last element's key stands in, which can only lower it.
uint visit_block(uint first, uint count) {
    Key stored[ITEMS];
    FOR_EACH_ITEM(i) stored[i] = load_stored(min(first + i * uint(GROUP_SIZE), count - 1u));
    uint least = 0xFFFFFFFFu;
    FOR_EACH_ITEM(i) {
        Element element = element_of(stored[i], first + i * uint(GROUP_SIZE));
        least = min(least, leading_word(element.key));
        if (element.position < count) visit(element);
    }
    return least;
}

// Visits at least the elements up to `high`.
void visit_blocks(bool is_first, Element high) {
    uint count = element_count();
    uint tiles = divide_up(count, uint(GROUP_SIZE * ITEMS));
    for (uint tile = group_index(); tile < tiles; tile += p_groups) {
        uint block = tile * uint(GROUP_SIZE) + invocation_index();
        if (!is_first && MINIMA(block) > leading_word(high.key)) continue;
        uint least = visit_block(tile * uint(GROUP_SIZE * ITEMS) + invocation_index(), count);
        if (is_first) MINIMA(block) = least;
    }
}
