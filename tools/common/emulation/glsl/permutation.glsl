// The permutations of execution.hpp. Several substitutes may bring this text into one shader.
#ifndef PERMUTATIONS_KNOWN
#define PERMUTATIONS_KNOWN

uint permuted(uint number, uint count, int permutation) {
    if (permutation == 1) return count - 1u - number;
    if (permutation == 2) return (number | 32u) < count ? number ^ 32u : number;
    if (permutation == 3) return number < count / 2u ? 2u * number + 1u : 2u * (number - count / 2u);
    return number;
}

#endif
