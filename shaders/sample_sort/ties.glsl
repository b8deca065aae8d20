// Equal keys without values are identical, so a bin that holds one key needs no ranking, however full it is.
#include "sample_sort/pivots.glsl"

// Shared memory must hold the keys and bits below, the counters, and the 8 words of the bucket's mapping.
#define SETTLES_TIES (POSITIONS_KEPT == NOWHERE && KEY_WORDS == 1 && BINS + BINS / 32 + BINS / 2 + 8 <= MEMORY_WORDS)
#if SETTLES_TIES

// Each bin has the key of its first item, and a bit that is set if another item differs from that. Both lie before
// the counters.
#define FIRST_KEY(bin) MEMORY(bin)
#define MIXED_BITS(word) MEMORY(uint(BINS) + (word))
#define BIN(item) (counted[item] >> 16)

// Marks the items of each bin with one key as SETTLED, and returns whether the others will do. The whole group calls it.
bool settle_ties(Thread thread, uint size, Element items[ITEMS], inout uint counted[ITEMS]) {
    FOR_EACH_ITEM(i) if (all(bvec2(IS_AMONG(i, size), counted[i] % SETTLED == 0u))) FIRST_KEY(BIN(i)) = items[i].key;
    for (uint word = thread.index; word < uint(BINS / 32); word += uint(GROUP_SIZE)) MIXED_BITS(word) = 0u;
    barrier(); // Every bin has its first key, and the collisions are read before they change.
    if (thread.index == 0u) collisions = 0u;
    uint differing = 0u;
    FOR_EACH_ITEM(i) if (IS_AMONG(i, size)) differing |= uint(FIRST_KEY(BIN(i)) != items[i].key) << i;
    if (differing != 0u) FOR_EACH_ITEM(i) atomicOr(MIXED_BITS(BIN(i) / 32u), (differing >> i & 1u) << (BIN(i) % 32u));
    barrier(); // Every mixed bin has its bit.
    uint mixed[ITEMS];
    FOR_EACH_ITEM(i) {
        bool is_mixed = (MIXED_BITS(BIN(i) / 32u) >> (BIN(i) % 32u) & 1u) != 0u;
        mixed[i] = mix(0u, counted[i], is_mixed);
        counted[i] |= mix(SETTLED, 0u, is_mixed);
    }
    return is_spread(mixed, most_collisions(size));
}

#endif
