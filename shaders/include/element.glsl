// A key with the position that it came from. No two elements are equal, so an unstable sort of them is a stable
// sort of the keys.
#include "include/count.glsl"
#include "include/key.glsl"

struct Element {
    Key key;
    uint position;
};

const Element LEAST = Element(Key(0u), 0u);
const Element GREATEST = Element(Key(0xFFFFFFFFu), 0xFFFFFFFFu);

// NVIDIA's compiler turns `||` and `&&` into branches, so this uses `any` and `all`.
bool less_by_word(uint a, uint b, bool on_a_tie) {
    return any(bvec2(a < b, all(bvec2(a == b, on_a_tie))));
}

// Both keys must hold only their compared bits.
bool element_less(Element a, Element b) {
    bool less = a.position < b.position;
#if KEY_WORDS == 1
    return less_by_word(a.key, b.key, less);
#else
    return less_by_word(a.key.y, b.key.y, less_by_word(a.key.x, b.key.x, less));
#endif
}
