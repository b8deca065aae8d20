// A group turns a tile of 16^3 elements or nodes into three levels of the tree. The tiles' roots form tiles again.
//
// Inputs:  those of tree.glsl and packed.glsl. With LOADS_BOTH_NODES, a thread loads the children of its two nodes
//          at once.
// Outputs: in NODES, the root, and with p_keeps_all_levels the two lower levels
// Shared:  those two levels
#include "reduce/packed.glsl"

const uint TILE_LEVELS = 3u;
const uint TILE_NODES = FAN_IN * FAN_IN;
const uint TILE_SIZE = TILE_NODES * FAN_IN;

#if GROUP_SIZE != 128
#error "A thread combines two of a tile's lowest nodes."
#endif

// Row r < 16 holds the children of the middle level's node r, and row 16 those nodes. A spare word after each row
// keeps the threads that read them in different banks.
const uint ROW_WORDS = FAN_IN + 1u;
const uint COMPONENT_WORDS = (FAN_IN + 1u) * ROW_WORDS;
shared uint rows[WIDTH * COMPONENT_WORDS];
#define ROW_WORD(index) rows[index]

void store_node(uint level, uint node, Value value) {
    uvec4 at = first_word_of(level, node) + COMPONENTS;
    VALUE_INTO(NODE_WORD, at, value);
}

// Slots count along the rows.
void share_node(uint slot, Value value) {
    uvec4 at = slot + slot / FAN_IN + COMPONENTS * COMPONENT_WORDS;
    VALUE_INTO(ROW_WORD, at, value);
}

Value shared_value(uint word) {
    uvec4 at = word + COMPONENTS * COMPONENT_WORDS;
    return VALUE_FROM(ROW_WORD, at);
}

Value combine_shared_four(uint first) {
    return combine_four(shared_value(first), shared_value(first + 1u), shared_value(first + 2u), shared_value(first + 3u));
}

Value combine_row(uint row) {
    uint first = row * ROW_WORDS;
    return combine_four(combine_shared_four(first), combine_shared_four(first + 4u), combine_shared_four(first + 8u),
                        combine_shared_four(first + 12u));
}

void keep_lowest_node(uint level, uint tile, uint slot, Value value) {
    share_node(slot, value);
    if (p_keeps_all_levels != 0u) store_node(level + 1u, tile * TILE_NODES + slot, value);
}

Value combine_packed_elements(uint node) {
    return combine_packed_children(true, whole_nodes(0u, 0u, 0xFFFFFFFFu), node);
}

void share_nodes_of_elements(uint count, uint tile) {
    uint thread = invocation_index();
    uint node = tile * TILE_NODES + thread;
    if (LOADS_BOTH_NODES != 0 && (tile + 1u) * TILE_NODES <= packed_nodes(count)) {
        // No branch separates these loads, so they overlap.
        Value first = combine_packed_elements(node);
        Value second = combine_packed_elements(node + uint(GROUP_SIZE));
        keep_lowest_node(0u, tile, thread, first);
        keep_lowest_node(0u, tile, thread + uint(GROUP_SIZE), second);
        return;
    }
    for (uint slot = opaque(thread); slot < TILE_NODES; slot += uint(GROUP_SIZE), node += uint(GROUP_SIZE)) {
        Value value = IDENTITY;
        if (node < packed_nodes(count)) value = combine_packed_elements(node);
        else if (count != 0u) value = combine_elements(whole_nodes(0u, 0u, count - 1u), node);
        keep_lowest_node(0u, tile, slot, value);
    }
}

// In place of a node past the last, that one is loaded, which needs no branch.
Value combine_roots(uint level, uint size, uint node) {
    uint last = (size - 1u) / FAN_IN;
    Value value = combine_packed_children(false, whole_nodes(level, 0u, size - 1u), min(node, last));
    return mix(IDENTITY, value, bvec4(node <= last));
}

// The level holds the roots of `size` tiles.
void share_nodes_of_roots(uint level, uint size, uint tile) {
    uint thread = invocation_index();
#if LOADS_BOTH_NODES
    Value first = combine_roots(level, size, tile * TILE_NODES + thread);
    Value second = combine_roots(level, size, tile * TILE_NODES + thread + uint(GROUP_SIZE));
    keep_lowest_node(level, tile, thread, first);
    keep_lowest_node(level, tile, thread + uint(GROUP_SIZE), second);
#else
    for (uint slot = opaque(thread); slot < TILE_NODES; slot += uint(GROUP_SIZE))
        keep_lowest_node(level, tile, slot, combine_roots(level, size, tile * TILE_NODES + slot));
#endif
}

// Combines the shared nodes up to the tile's root, which the first thread stores and returns.
Value finish_tile(uint level, uint tile) {
    uint thread = invocation_index();
    barrier(); // The lowest nodes are shared before they are combined.
    if (thread < FAN_IN) {
        Value value = combine_row(thread);
        share_node(TILE_NODES + thread, value);
        if (p_keeps_all_levels != 0u) store_node(level + 2u, tile * FAN_IN + thread, value);
    }
    barrier(); // The middle nodes are shared before they are combined, and the lowest are read before they are replaced.
    Value root = IDENTITY;
    if (thread == 0u) {
        root = combine_row(FAN_IN);
        store_node(level + TILE_LEVELS, tile, root);
    }
    return root;
}

// With segments, the root is not needed.
void write_root(Value root) {
    if (invocation_index() == 0u && p_keeps_all_levels == 0u) write_result(0u, root);
}
