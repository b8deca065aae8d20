// Who am I: the only place that reads the built-in invocation and group numbers.
layout(local_size_x = GROUP_SIZE) in;

uint invocation_index() {
    return gl_LocalInvocationIndex;
}

// Work that needs more groups than one dispatch allows is split into several.
uint group_index() {
    return p_first_group + gl_WorkGroupID.x;
}

// The same number, as far as the compiler cannot tell. It would otherwise keep all that it derived from the old one
// in registers, which costs more in occupancy than deriving it again.
uint opaque(uint value) {
    return value + p_zero;
}

uint divide_up(uint dividend, uint divisor) {
    return (dividend + divisor - 1u) / divisor;
}

#define FOR_EACH_ITEM(i) for (uint i = 0u; i < uint(ITEMS); ++i)
