// The key loader for a user's key function (include/stored_keys.glsl has the interface).
// Inputs: the macro GLSORT_KEY calls that function, and turns its key into bits.
#include "ops/computed/float_bits.glsl"
#include "include/count.glsl"
#include "include/key.glsl"

bool call_key_function(uint element, out Key bits);

bool load_key_of(uint element, out Key loaded) {
    loaded = Key(0u);
    // Samples may lie past a count on the GPU, where the user's buffers may hold anything.
    if (element >= element_count()) return false;
    return call_key_function(element, loaded);
}

Key finish_key(Key loaded) {
    return loaded;
}

#pragma after_user_text
bool call_key_function(uint element, out Key bits) {
    GLSORT_KEY(element, bits)
}
