// A group takes the entry of its own number from a list whose length only the GPU knows. With IS_PERSISTENT,
// p_persistent_groups were launched without that length, and they take the later entries in turn.
#include "include/group.glsl"

#if IS_PERSISTENT
#define FOR_EACH_LISTED(index, length, statement)                                                              \
    for (uint index = group_index(); index < (length); index += p_persistent_groups) {                           \
        statement;                                                                                             \
        barrier(); /* One entry's shared memory is read before the next one's is written. */                   \
    }
#else
#define FOR_EACH_LISTED(index, length, statement) { uint index = group_index(); statement; }
#endif
