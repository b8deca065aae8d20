// Finds the buckets of a tile's elements. The kernel defines MEMORY(index).
//
// For most splitters, the whole tile lies on one side of their position, so a key alone decides. A tree holds the
// greatest key that goes before each. The few whose position is inside the tile are also listed.
#include "sample_sort/splitters.glsl"

const uint INNER_LIST = uint(MOST_LEAVES * KEY_WORDS);
const uint SEARCH_WORDS = INNER_LIST + uint(MOST_LEAVES);

shared uint inner_splitters;
// No key goes before so many splitters.
shared uint least_bucket;

// Each 32 invocations take neighbouring elements, which tend to be dropped together.
const uint ROW_LENGTH = 32u;
uint place_of(Thread thread, uint item) {
    return (thread.index / ROW_LENGTH * uint(ITEMS) + item) * ROW_LENGTH + thread.index % ROW_LENGTH;
}

Key key_at(uint slot) {
    return KEY_FROM(MEMORY, slot * uint(KEY_WORDS));
}

void clear_search(Thread thread) {
    if (thread.index == 0u) inner_splitters = 0u, least_bucket = 0u;
}

void store_node(uint n, Element bound, uint first) {
    uint node = tree_node(n, p_leaves);
    if (bound.position <= first) {
        if (bound.key == Key(0u)) atomicMax(least_bucket, n);
        else bound.key = key_minus(bound.key, KEY_ONE);
    } else if (bound.position - first < TILE) {
        MEMORY(INNER_LIST + atomicAdd(inner_splitters, 1u)) = node << 16 | (bound.position - first);
    }
    KEY_INTO(MEMORY, node * uint(KEY_WORDS), bound.key);
}

// For the tile that begins at `first`. It needs a barrier before and after.
void load_tree(Thread thread, uint first) {
    const uint OWN_LEAVES = uint(MOST_LEAVES / GROUP_SIZE);
    Element bounds[OWN_LEAVES];
    for (uint i = 0u; i < OWN_LEAVES; ++i) bounds[i] = splitter(i * uint(GROUP_SIZE) + thread.index + 1u);
    for (uint i = 0u; i < OWN_LEAVES; ++i) {
        uint n = i * uint(GROUP_SIZE) + thread.index + 1u;
        if (n < p_leaves) store_node(n, bounds[i], first);
    }
}

// The keys hold only their compared bits.
void find_buckets(Thread thread, Key keys[ITEMS], out uint buckets[ITEMS]) {
    FOR_EACH_ITEM(i) buckets[i] = 1u;
    for (uint width = 1u; width < p_leaves; width *= 2u)
        FOR_EACH_ITEM(i) buckets[i] = 2u * buckets[i] + uint(key_less(key_at(buckets[i]), keys[i]));
    uint least = least_bucket;
    FOR_EACH_ITEM(i) buckets[i] = max(buckets[i] - p_leaves, least);

    for (uint left = inner_splitters; left != 0u; --left) {
        uint entry = MEMORY(INNER_LIST + left - 1u);
        Key key = key_at(entry >> 16);
        int place = int(entry & 0xFFFFu) - int(place_of(thread, 0u));
        FOR_EACH_ITEM(i) buckets[i] += uint(all(bvec2(keys[i] == key, place <= int(i * ROW_LENGTH))));
    }
}
