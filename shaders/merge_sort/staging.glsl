// Stages a tile of items in shared memory, from SOURCE and to TARGET. Places past its end hold copies of real items.
#include "merge_sort/items.glsl"

// These blocks alias the arrays, because one wide access is faster than several. The caller's offset may not allow it.
#define HAS_WIDE_ACCESS (ITEM_WORDS == 2 || ITEM_WORDS == 4)
#if HAS_WIDE_ACCESS
layout(std430, binding = BINDING_SOURCE) readonly buffer WideSourceBlock { Item source_items[]; };
layout(std430, binding = BINDING_TARGET) writeonly buffer WideTargetBlock { Item target_items[]; };
#endif

const uint TILE_SIZE = uint(GROUP_SIZE) * uint(ITEMS);

shared Item staged[TILE_SIZE];

// Fetches `left_length` items from `left`, and the rest of `total` from `right`.
void fetch_items(uint left, uint left_length, uint right, uint total, out Item fetched[ITEMS]) {
    uint origins[ITEMS];
    for (uint turn = 0u; turn < uint(ITEMS); ++turn) {
        uint place = min(turn * uint(GROUP_SIZE) + invocation_index(), total - 1u);
        origins[turn] = place + mix(right - left_length, left, place < left_length);
    }
#if HAS_WIDE_ACCESS
    if (p_base_source % uint(ITEM_WORDS) == 0u) {
        for (uint turn = 0u; turn < uint(ITEMS); ++turn) fetched[turn] = AT(source_items, p_base_source / uint(ITEM_WORDS) + origins[turn]);
        return;
    }
#endif
    for (uint turn = 0u; turn < uint(ITEMS); ++turn) fetched[turn] = source_item(origins[turn]);
}

void stage_fetched(Item fetched[ITEMS]) {
    for (uint turn = 0u; turn < uint(ITEMS); ++turn) staged[turn * uint(GROUP_SIZE) + invocation_index()] = fetched[turn];
}

void store_staged(uint first, uint total) {
#if HAS_WIDE_ACCESS
    if (p_base_target % uint(ITEM_WORDS) == 0u) {
        for (uint turn = 0u; turn < uint(ITEMS); ++turn) {
            uint place = turn * uint(GROUP_SIZE) + invocation_index();
            Item item = staged[place];
            if (place < total) AT(target_items, p_base_target / uint(ITEM_WORDS) + first + place) = item;
        }
        return;
    }
#endif
    for (uint place = invocation_index(); place < total; place += uint(GROUP_SIZE)) {
        Item item = staged[place];
        for (uint word = 0u; word < uint(ITEM_WORDS); ++word)
            TARGET((first + place) * uint(ITEM_WORDS) + word) = WORD_OF(item, word);
    }
}
