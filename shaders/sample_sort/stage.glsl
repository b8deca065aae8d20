// The elements that a group sorts: held by its invocations, and in shared memory while they are ranked.
#include "sample_sort/element.glsl"

const uint HELD = uint(GROUP_SIZE * ITEMS);
// Those of an invocation's items that are among the first `size` held elements.
#define FOR_EACH_OF(i, size) FOR_EACH_ITEM(i) if (int(i) * GROUP_SIZE < int((size) - thread.index))

#define MEMORY(index) memory[index]
shared uint memory[MEMORY_WORDS];

const uint ELEMENT_WORDS = uint(KEY_WORDS + 1);
// Ranking compares with so many slots at a time, and may look past the last.
const uint RANK_BATCH = 4u;

void stage(uint slot, Element element) {
    MEMORY(slot * ELEMENT_WORDS) = element.position;
    KEY_INTO(MEMORY, slot * ELEMENT_WORDS + 1u, element.key);
}

Element staged(uint slot) {
    return Element(KEY_FROM(MEMORY, slot * ELEMENT_WORDS + 1u), MEMORY(slot * ELEMENT_WORDS));
}

// The element holds only its compared part.
uint lesser_in_batch(uint first, Element element) {
    uint lesser = 0u;
    for (uint i = 0u; i < RANK_BATCH; ++i)
        lesser += uint(element_less(compared_part(staged(first + i)), element));
    return lesser;
}

void hold_staged(uint thread, uint size, out Element held[ITEMS]) {
    for (uint i = 0u; i < uint(ITEMS); ++i) held[i] = staged(min(i * uint(GROUP_SIZE) + thread, max(size, 1u) - 1u));
}
