// The elements of a radix select (top-k). Their keys hold the compared bits, moved down to bit 0. In an array, an
// element is its position and then its key.
// Inputs: SOURCE_KEYS, of which the p_wanted least are wanted.
#include "include/element.glsl"
#include "include/group.glsl"

const uint ELEMENT_WORDS = uint(KEY_WORDS + 1);
#define ELEMENT_FROM(array, n) Element(KEY_FROM(array, (n) * ELEMENT_WORDS + 1u), array((n) * ELEMENT_WORDS))
#define ELEMENT_INTO(array, n, element) array((n) * ELEMENT_WORDS) = element.position, KEY_INTO(array, (n) * ELEMENT_WORDS + 1u, element.key)

Key load_stored(uint position) {
    return KEY_FROM(SOURCE_KEYS, position * uint(KEY_WORDS));
}

Element element_of(Key stored, uint position) {
    return Element(shift_down(to_ordered(stored) & compared_bits(), p_begin_bit), position);
}

uint wanted_count() {
    return min(p_wanted, element_count());
}
