// A counting sort counts each value of an 8- or 16-bit key. Values are numbered in the ordered form. DIGIT_COUNTS has the
// number of keys with each low byte, and from word HIGH_COUNTS on the number with each high byte.
#include "narrow/form.glsl"

const uint VALUES = 1u << KEY_BITS;
const uint HIGH_BYTES = VALUES / 256u;
const uint HIGH_COUNTS = 256u;
