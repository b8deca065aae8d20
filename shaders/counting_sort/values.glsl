// The values of an 8- or 16-bit key form rows of RADIX, in the order of the result.
#include "narrow/form.glsl"

const uint VALUES = 1u << KEY_BITS;
const uint ROWS = VALUES / 256u;

// DIGIT_COUNTS has the number of keys in each column, and then in each row.
const uint ROW_COUNTS = 256u;
