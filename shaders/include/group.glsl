// The numbers of the invocation and of its workgroup ("group", CUB's block). No other file reads those built-ins.
// Inputs, which every step has: GROUP_SIZE, ITEMS (for each thread), p_first_group and p_zero.
layout(local_size_x = GROUP_SIZE) in;

uint invocation_index() {
    return gl_LocalInvocationIndex;
}

// Work that needs more groups than one dispatch allows is split into several.
uint group_index() {
    return p_first_group + gl_WorkGroupID.x;
}

// Returns the value, but the compiler cannot tell. It then computes again what follows from the value, in place of
// keeping that in registers, which would cost more in occupancy.
uint opaque(uint value) {
    return value + p_zero;
}

uint divide_up(uint dividend, uint divisor) {
    return (dividend + divisor - 1u) / divisor;
}

#define FOR_EACH_ITEM(i) for (uint i = 0u; i < uint(ITEMS); ++i)
