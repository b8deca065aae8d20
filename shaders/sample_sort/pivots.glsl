// Spreads items that collide under one linear mapping. Pivots drawn from among them cut their range into parts of
// about 32 items, and each part gets a mapping of its own.
#include "sample_sort/bin_mapping.glsl"
#include "sample_sort/random.glsl"

const uint MOST_PARTS = CAPACITY >= 8192u ? 256u : CAPACITY >= 4096u ? 128u : CAPACITY >= 2048u ? 64u : 32u;
// The pivots lie in the first slots of the exchange buffer, and their search tree in the slots from TREE.
const uint TREE = MOST_PARTS;
// These are offsets into `memory` in words, not slots: of each pivot's rank, and of each part's mapping.
const uint RANKS = 2u * MOST_PARTS * SLOT_WORDS;
const uint MAPPINGS = RANKS + MOST_PARTS;
// The counters lie at the end, before the bucket's own mapping.
const uint FIRST_COUNTER_WORD = uint(MEMORY_WORDS - BINS / 2) - MAPPING_WORDS - 1u;

#include "sample_sort/bins.glsl"

#if GROUP_SIZE < 256
#error "Each pivot needs a thread"
#endif

// Draws one pivot from each of the first `parts - 1` stripes of 32 items.
void draw_pivots(Thread thread, uint parts, uint attempt, Element items[ITEMS]) {
    // Each of 32 neighbouring threads offers an item of a different index, so every stripe gets one pivot.
    uint offered = (scrambled(attempt * 32u + thread.index / 32u) + thread.index) % 32u;
    Element pivot = items[0];
    FOR_EACH_ITEM(i) if (i == offered) pivot = items[i];
    uint stripe = (offered * uint(GROUP_SIZE) + thread.index) / 32u;
    if (stripe + 1u < parts) store_slot(stripe, compared_part(pivot));
}

// Several threads share the work on each pivot.
void rank_pivots(Thread thread, uint parts, uint leaves) {
    uint own = thread.index & (leaves - 1u);
    if (own >= parts) return;
    Element pivot = load_slot(own);
    uint rank = 0u;
    uint stride = RANK_BATCH * (uint(GROUP_SIZE) >> findMSB(leaves));
    for (uint first = RANK_BATCH * (thread.index >> findMSB(leaves)); first < parts; first += stride)
        rank += lesser_in_batch(first, pivot);
    atomicAdd(MEMORY(RANKS + own), rank);
}

// Returns the least element that a part may hold.
Element pivot_before(uint part, uint leaves) {
    Element pivot = GREATEST;
    if (part == 0u) pivot = LEAST;
    else if (part < leaves) pivot = load_slot(TREE + tree_node(part, leaves));
    return pivot;
}

// Takes one step down the tree of pivots.
uint child_towards(Element item, uint node) {
    return 2u * node + uint(!element_less(compared_part(item), load_slot(TREE + node)));
}

// Counts the items again, and returns whether every bin has room. Each `attempt` draws other pivots.
// The whole group calls it.
bool count_by_pivots(Thread thread, uint size, uint attempt, Element items[ITEMS], out uint counted[ITEMS]) {
    uint parts = min(size / 32u + 1u, MOST_PARTS);
    uint leaves = max(2u << findMSB(max(parts, 2u) - 1u), RANK_BATCH);
    uint part_bins = uint(BINS) / parts;
    draw_pivots(thread, parts, attempt, items);
    if (thread.index < leaves) {
        if (thread.index + 1u >= parts) store_slot(thread.index, GREATEST);
        MEMORY(RANKS + thread.index) = 0u;
    }
    clear_counters(thread);
    barrier(); // Every pivot is stored, and every rank zero, before anyone counts.
    if (thread.index == 0u) collisions = 0u;
    rank_pivots(thread, parts, leaves);
    barrier(); // Every part of a rank is added before it is read.
    if (thread.index + 1u < leaves) {
        uint rank = thread.index + 1u < parts ? MEMORY(RANKS + thread.index) : thread.index;
        store_slot(TREE + tree_node(rank + 1u, leaves), load_slot(thread.index));
    }
    barrier(); // The tree is whole.
    if (thread.index < parts) {
        BinMapping mapping = mapping_between(pivot_before(thread.index, leaves), pivot_before(thread.index + 1u, leaves), part_bins);
        store_mapping(MAPPINGS + thread.index * MAPPING_WORDS, mapping);
    }
    barrier(); // Every part has its mapping.

    FOR_EACH_ITEM(i) counted[i] = 0u;
    FOR_EACH_BATCH(batch, size) {
        uint nodes[ITEM_BATCH];
        FOR_EACH_IN(i, batch) nodes[i - batch] = 1u;
        do {
            FOR_EACH_IN(i, batch) nodes[i - batch] = child_towards(items[i], nodes[i - batch]);
        } while (nodes[0] < leaves);
        FOR_EACH_IN(i, batch) {
            // An item that does not exist may pass the last pivot.
            uint part = min(nodes[i - batch] - leaves, parts - 1u);
            uint bin = part * part_bins + mapped_bin(load_mapping(MAPPINGS + part * MAPPING_WORDS), part_bins, items[i]);
            counted[i] = count_item(thread, bin, IS_AMONG(i, size));
        }
    }
    return is_spread(counted, OVERFULL);
}
