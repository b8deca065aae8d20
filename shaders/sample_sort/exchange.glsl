// The items that one group sorts: in its threads' registers, and in the exchange buffer while they are ranked.
#include "include/group.glsl"
#include "sample_sort/element.glsl"

const uint CAPACITY = uint(GROUP_SIZE * ITEMS);

// A list of items is striped over the group: item i of a thread is entry `i * GROUP_SIZE + thread.index`.
#define IS_AMONG(i, size) (int(i) * GROUP_SIZE < int((size) - thread.index))

// A branch for each item would make it wait for shared memory alone, so a thread takes its items in batches. It skips
// the batches past the first `size` entries, but the last one that it takes may reach past them.
const uint ITEM_BATCH = 3u;
#define FOR_EACH_BATCH(batch, size) for (uint batch = 0u; batch < uint(ITEMS); batch += ITEM_BATCH) if (IS_AMONG(batch, size))
// Mesa unrolls this loop only if it counts from 0.
#define FOR_EACH_IN(i, batch) for (uint nth = 0u, i = batch; nth < ITEM_BATCH; ++nth, ++i) if (i < uint(ITEMS))

#define MEMORY(index) memory[index]
shared uint memory[MEMORY_WORDS];

// A slot of the exchange buffer is [position][key].
const uint SLOT_WORDS = uint(1 + KEY_WORDS);
// Ranking compares with so many slots at a time, and may look past the last.
const uint RANK_BATCH = 4u;

void store_slot(uint slot, Element element) {
    MEMORY(slot * SLOT_WORDS) = element.position;
    KEY_INTO(MEMORY, slot * SLOT_WORDS + 1u, element.key);
}

Element load_slot(uint slot) {
    return Element(KEY_FROM(MEMORY, slot * SLOT_WORDS + 1u), MEMORY(slot * SLOT_WORDS));
}

Element compared_slot(uint slot) {
    return compared_part(load_slot(slot));
}

uint lesser_in_batch(uint first, Element element) {
    uint lesser = 0u;
    for (uint i = 0u; i < RANK_BATCH; ++i) lesser += uint(element_less(compared_slot(first + i), element));
    return lesser;
}
