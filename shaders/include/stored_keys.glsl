// The key loader for keys that lie in a buffer. A step may name a key loader, which is then included before its kernel.
// Every key loader defines these two functions. The first loads raw bits. The second does any arithmetic that can wait,
// and returns the key as a buffer would hold it, before to_ordered.
// Inputs: SOURCE_KEYS.
#include "include/key.glsl"

// Returns false for an element that is left out of the result.
bool load_key_of(uint element, out Key loaded) {
    loaded = KEY_FROM(SOURCE_KEYS, element * uint(KEY_WORDS));
    return true;
}

Key finish_key(Key loaded) {
    return loaded;
}
