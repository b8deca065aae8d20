// GLSORT_KEY calls this. It stands before the user's GLSL, which may hide the built-in function.
uint float_bits(float number) {
    return floatBitsToUint(number);
}
