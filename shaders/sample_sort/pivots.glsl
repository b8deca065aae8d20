// Spreads held elements that one ruler crowds. Pivots drawn from among them cut their range into parts of about 32
// elements, and each part gets a ruler of its own. It all lies in the first HELD words of shared memory.
#include "sample_sort/bins.glsl"
#include "sample_sort/random.glsl"
#include "sample_sort/ruler.glsl"

const uint MOST_PARTS = HELD >= 8192u ? 256u : HELD >= 4096u ? 128u : HELD >= 2048u ? 64u : 32u;
// In slots of the stage, and then in words.
const uint TREE = MOST_PARTS;
const uint RANKS = 2u * MOST_PARTS * ELEMENT_WORDS;
const uint RULERS = RANKS + MOST_PARTS;

#if GROUP_SIZE < 256 || GROUP_SIZE * ITEMS < 512
#error "Each pivot needs an invocation, and room"
#endif

void stage_pivots(Thread thread, uint parts, uint leaves, uint attempt, Element held[ITEMS]) {
    uint draw = scrambled(attempt * 32u + thread.index / 32u);
    FOR_EACH_ITEM(i) {
        uint row = (i * uint(GROUP_SIZE) + thread.index) / 32u;
        if (row + 1u < parts && ((draw >> i) + thread.index) % 32u == 0u) stage(row, compared_part(held[i]));
    }
    if (thread.index < leaves) {
        if (thread.index + 1u >= parts) stage(thread.index, GREATEST);
        MEMORY(RANKS + thread.index) = 0u;
    }
}

void rank_pivots(Thread thread, uint leaves) {
    uint own = thread.index & (leaves - 1u);
    Element pivot = staged(own);
    uint rank = 0u;
    uint stride = RANK_BATCH * (uint(GROUP_SIZE) >> findMSB(leaves));
    for (uint first = RANK_BATCH * (thread.index >> findMSB(leaves)); first < leaves; first += stride)
        rank += lesser_in_batch(first, pivot);
    if (rank != 0u) atomicAdd(MEMORY(RANKS + own), rank);
}

// The least element of a part.
Element pivot_before(uint part, uint leaves) {
    Element pivot = GREATEST;
    if (part == 0u) pivot = LEAST;
    else if (part < leaves) pivot = staged(TREE + tree_node(part, leaves));
    return pivot;
}

uint part_of(Element element, uint leaves) {
    uint node = 1u;
    do node = 2u * node + uint(!element_less(element, staged(TREE + node)));
    while (node < leaves);
    return node - leaves;
}

// The whole group calls it, once the memory is free. Each `attempt` draws other pivots.
void count_by_pivots(Thread thread, uint size, uint attempt, Element held[ITEMS], out uint tickets[ITEMS]) {
    uint parts = min(size / 32u + 1u, MOST_PARTS);
    uint leaves = max(2u << findMSB(max(parts, 2u) - 1u), RANK_BATCH);
    uint part_bins = uint(BINS) / parts;
    stage_pivots(thread, parts, leaves, attempt, held);
    clear_counters(thread);
    barrier(); // Every pivot is staged, and every rank zero, before anyone counts.
    if (thread.index == 0u) crowding = 0u;
    rank_pivots(thread, leaves);
    barrier(); // Every part of a rank is added before it is read.
    if (thread.index + 1u < leaves) {
        uint rank = thread.index + 1u < parts ? MEMORY(RANKS + thread.index) : thread.index;
        stage(TREE + tree_node(rank + 1u, leaves), staged(thread.index));
    }
    barrier(); // The tree is whole.
    if (thread.index < parts) {
        Ruler ruler = ruler_between(pivot_before(thread.index, leaves), pivot_before(thread.index + 1u, leaves), part_bins);
        store_ruler(RULERS + thread.index * RULER_WORDS, ruler);
    }
    barrier(); // Every part has its ruler.

    FOR_EACH_ITEM(i) tickets[i] = 0u;
    FOR_EACH_OF(i, size) {
        uint part = part_of(compared_part(held[i]), leaves);
        tickets[i] = draw_ticket(part * part_bins + ruled_bin(load_ruler(RULERS + part * RULER_WORDS), part_bins, held[i]));
    }
}
