// Random picks that follow from the sort's seed. They decide how long it takes, and never what it writes.

uint scrambled(uint number) {
    uint bits = (number + p_seed) * 0x9E3779B1u;
    bits = (bits ^ (bits >> 15) ^ p_seed) * 0x85EBCA6Bu;
    return (bits ^ (bits >> 13)) * 0xC2B2AE35u;
}

// Stratified sampling: picks one number from the n-th stratum. Strata are `stride` long, up to 65,535, and the first
// `longer` have one number more. So picks rise with n.
uint pick_from_stratum(uint n, uint stride, uint longer) {
    return n * stride + min(n, longer) + ((scrambled(n) >> 16) * (stride + uint(n < longer)) >> 16);
}
