// What the bucket algorithm compares of an element, and where it keeps splitters.
#include "include/element.glsl"

// Of keys of one word, the algorithm takes only those whose other bits are all alike.
Key compared_key(Key key) {
#if KEY_WORDS == 1
    return key;
#else
    return key & compared_bits();
#endif
}

Element compared_part(Element element) {
    return Element(compared_key(element.key), element.position);
}

// Where a complete search tree of `leaves` leaves, stored level by level from node 1, holds its n-th least entry.
// A sorted array would put the first steps of every search into one bank of shared memory.
uint tree_node(uint n, uint leaves) {
    return (leaves + n) >> (uint(findLSB(n)) + 1u);
}
