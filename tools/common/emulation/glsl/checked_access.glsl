// AT with a check against the bound range. A stray access is counted, and then goes to element 0.
layout(std430, binding = STRAY_BINDING) buffer StrayBlock { uint stray_report[3]; };

uint checked_index(uint wanted, uint bound) {
    if (wanted < bound) return wanted;
    // Once. Mesa unrolls no loop around one of unknown length, which keeps the shader quick to compile.
    for (uint once = 0u; once < gl_NumWorkGroups.y; ++once) {
        if (atomicAdd(stray_report[0], 1u) == 0u) {
            stray_report[1] = wanted;
            stray_report[2] = bound;
        }
    }
    return 0u;
}

#undef AT
#define AT(array, index) array[checked_index(index, uint(array.length()))]
