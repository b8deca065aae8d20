// Shares out a work list whose length only the GPU knows. After an indirect dispatch, each group takes one entry.
// Inputs: with IS_PERSISTENT, p_persistent_groups groups were launched in place of that, and stride through the list.
#include "include/group.glsl"

#if IS_PERSISTENT
#define FOR_EACH_LISTED(index, length, statement)                                                              \
    for (uint index = group_index(); index < (length); index += p_persistent_groups) {                         \
        statement;                                                                                             \
        barrier(); /* One entry's shared memory is read before the next one's is written. */                   \
    }
#else
#define FOR_EACH_LISTED(index, length, statement) { uint index = group_index(); statement; }
#endif
