// Copies p_words words from SOURCE to TARGET. It uses no shared memory.
#include "include/group.glsl"

void main() {
    uint first = group_index() * uint(GROUP_SIZE * ITEMS) + invocation_index();
    uint words[ITEMS];
    FOR_EACH_ITEM(i) words[i] = SOURCE(min(first + i * uint(GROUP_SIZE), p_words - 1u));
    FOR_EACH_ITEM(i) if (first + i * uint(GROUP_SIZE) < p_words) TARGET(first + i * uint(GROUP_SIZE)) = words[i];
}
