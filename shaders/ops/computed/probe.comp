// This kernel is never run. Linking it makes the driver check a key function, and report the blocks that it reads.
#include "ops/computed/float_bits.glsl"

layout(local_size_x = 1) in;

layout(std430, binding = 0) buffer ProbeBlock {
    uint probe_element;
    uvec2 probe_key;
};

#pragma after_user_text
bool call_key_function(uint element, out GLSORT_KEY_BITS glsort_bits) {
    GLSORT_KEY(element, glsort_bits)
}

void main() {
    GLSORT_KEY_BITS glsort_bits;
    if (call_key_function(probe_element, glsort_bits)) probe_key = uvec2(glsort_bits);
}

// These overloads clash with a key function of another type. They follow the call, which could otherwise pick one.
GLSORT_OTHER_KEYS
