// Lists the candidates of a radix select, which are the elements up to the end of the range, in any order.
//
// Inputs:  BOUNDS, from narrow.comp
// Outputs: CANDIDATES, with room for MOST_CANDIDATES, and their number in COLLECTED
// Shared:  the end of the range
#include "radix_select/blocks.glsl"

shared Element range_high;

void visit(Element element) {
    if (element_less(range_high, element)) return;
    uint slot = atomicAdd(COLLECTED(0u), 1u);
    if (slot < MOST_CANDIDATES) ELEMENT_INTO(CANDIDATES, slot, element);
}

void main() {
    if (invocation_index() == 0u) range_high = ELEMENT_FROM(BOUNDS, 1u);
    barrier(); // The range is known before anyone compares with it.
    visit_blocks(false, range_high);
}
