// The sample sort compares an element's key, and then its position.
// Inputs: MASKS_KEYS. Without it keys are compared whole, so their bits outside the range must be alike.
#include "include/element.glsl"

Key compared_key(Key key) {
#if MASKS_KEYS
    return key & compared_bits();
#else
    return key;
#endif
}

Element compared_part(Element element) {
    return Element(compared_key(element.key), element.position);
}

// Returns the node that holds the n-th least entry of a complete search tree, stored level by level from node 1.
// A sorted array would put the first steps of every search into one bank of shared memory.
uint tree_node(uint n, uint leaves) {
    return (leaves + n) >> (uint(findLSB(n)) + 1u);
}
