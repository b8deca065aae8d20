// Finds the buckets of a tile's elements, in a search tree of the splitters. The kernel defines MEMORY(index).
//
// The tree holds keys alone, and an element passes a node if its key is greater. If a splitter's position is at or
// before the tile's first, ties must pass too, so its node holds key - 1. The few inner splitters, whose position is
// later in the tile, are also listed: after the search, each moves its ties from that position on up by one bucket.
//
// With MASKS_KEYS, the search rotates the keys until their compared bits are the highest, and a node has all other bits
// set. Masked copies of the keys would take as many registers again.
#include "sample_sort/splitters.glsl"

const uint TREE_WORDS = uint(MOST_LEAVES * KEY_WORDS);
// An entry is [tree node:16][position in the tile:16]. Only equal splitters can overfill the list. Leaving one out
// sends some of its ties to an earlier bucket, where they are still in order.
#define INNER_SPLITTER(entry) MEMORY(TREE_WORDS + (entry))
const uint SEARCH_WORDS = TREE_WORDS + uint(GROUP_SIZE);

shared uint inner_splitters;
// The last splitter with key 0 whose position is at or before the tile's first. The tree cannot hold key - 1 for such
// splitters. Every element of the tile passes them, so each bucket that is found is raised to at least this.
shared uint least_bucket;

const uint STRIPE = 32u;

// Returns an item's position in its tile. Each 32 threads take consecutive elements, which tend to be dropped together.
uint place_of(Thread thread, uint item) {
    return (thread.index / STRIPE * uint(ITEMS) + item) * STRIPE + thread.index % STRIPE;
}

Key key_at(uint node) {
    return KEY_FROM(MEMORY, node * uint(KEY_WORDS));
}

uint search_rotation() {
    return MASKS_KEYS != 0 ? 32u * uint(KEY_WORDS) - p_end_bit : 0u;
}

// Returns the compared bits of a rotated key.
Key searched_bits() {
    return rotate_up(compared_key(GREATEST.key), search_rotation());
}

void clear_search(Thread thread) {
    if (thread.index == 0u) inner_splitters = 0u, least_bucket = 0u;
}

// Returns the number of buckets, rounded up to a power of two.
uint leaf_count(Division division) {
    return 1u << uint(findMSB(division.buckets - 1u) + 1);
}

void store_node(Division division, uint n, Element bound, uint first) {
    uint node = tree_node(n, leaf_count(division));
    Key least_tie = rotate_up(bound.key, search_rotation());
    Key key = least_tie | ~searched_bits();
    if (bound.position <= first) {
        if (bound.key == Key(0u)) atomicMax(least_bucket, n);
        else key = key_minus(least_tie, KEY_ONE);
    } else if (bound.position - first < tile_size(division)) {
        uint entry = atomicAdd(inner_splitters, 1u);
        if (entry < uint(GROUP_SIZE)) INNER_SPLITTER(entry) = node << 16 | (bound.position - first);
    }
    KEY_INTO(MEMORY, node * uint(KEY_WORDS), key);
}

// Builds the tree for the tile that begins at `first`. It needs a barrier before and after.
void load_tree(Thread thread, Division division, uint first) {
    const uint OWN_LEAVES = uint(MOST_LEAVES / GROUP_SIZE);
    Element bounds[OWN_LEAVES];
    for (uint i = 0u; i < OWN_LEAVES; ++i) bounds[i] = splitter(division, i * uint(GROUP_SIZE) + thread.index + 1u);
    for (uint i = 0u; i < OWN_LEAVES; ++i) {
        uint n = i * uint(GROUP_SIZE) + thread.index + 1u;
        if (n < leaf_count(division)) store_node(division, n, bounds[i], first);
    }
}

bool ties_with(Key a, Key b) {
    return ((a ^ b) & searched_bits()) == Key(0u);
}

void search_tree(Thread thread, uint leaves, Key keys[ITEMS], out uint found[ITEMS]) {
    FOR_EACH_ITEM(i) found[i] = 1u;
    for (uint width = 1u; width < leaves; width *= 2u)
        FOR_EACH_ITEM(i) found[i] = 2u * found[i] + uint(key_less(key_at(found[i]), keys[i]));
    uint least = least_bucket;
    FOR_EACH_ITEM(i) found[i] = max(found[i] - leaves, least);

    for (uint left = min(inner_splitters, uint(GROUP_SIZE)); left != 0u; --left) {
        uint entry = INNER_SPLITTER(left - 1u);
        Key key = key_at(entry >> 16);
        // Few threads hold a tie, and this test costs a quarter of what follows.
        bool has_tie = false;
        FOR_EACH_ITEM(i) has_tie = any(bvec2(has_tie, ties_with(keys[i], key)));
        if (!has_tie) continue;
        int place = int(entry & 0xFFFFu) - int(place_of(thread, 0u));
        FOR_EACH_ITEM(i) found[i] += uint(all(bvec2(ties_with(keys[i], key), place <= int(i * STRIPE))));
    }
}

// The keys are rotated only during the search.
void find_buckets(Thread thread, uint leaves, inout Key keys[ITEMS], out uint found[ITEMS]) {
    if (search_rotation() != 0u) FOR_EACH_ITEM(i) keys[i] = rotate_up(keys[i], search_rotation());
    search_tree(thread, leaves, keys, found);
    if (search_rotation() != 0u) FOR_EACH_ITEM(i) keys[i] = rotate_up(keys[i], p_end_bit);
}
