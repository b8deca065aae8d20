// AT with a check against the bound range. A stray access is counted, and then goes to element 0.
layout(std430, binding = STRAY_BINDING) buffer StrayBlock { uint stray_report[3]; };

uint checked_index(uint wanted, uint bound) {
    if (wanted < bound) return wanted;
    if (atomicAdd(stray_report[0], 1u) == 0u) {
        stray_report[1] = wanted;
        stray_report[2] = bound;
    }
    return 0u;
}

#undef AT
#define AT(array, index) array[checked_index(index, uint(array.length()))]
