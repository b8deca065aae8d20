// The key loader for a user's key function (include/stored_keys.glsl has the interface).
// Inputs: the macro GLSORT_KEY calls that function, and turns its key into bits.
#include "ops/computed/float_bits.glsl"
#include "include/key.glsl"

// A call may cost anything, so a kernel makes none to pad a tile, and none for an element past the count.
#define IS_KEY_FUNCTION 1

bool load_key_of(uint element, out Key loaded);

Key finish_key(Key loaded) {
    return loaded;
}

#pragma after_user_text
bool load_key_of(uint element, out Key loaded) {
    GLSORT_KEY(element, loaded)
}
