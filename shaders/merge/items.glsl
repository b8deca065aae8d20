// What the merge sort moves: a small record itself, or the index of a record that stays where it is.
// Items move as words, so padding and NaN bits survive. A Record is built only to be compared.
// Every name declared in the merge shaders gets a prefix, which keeps it apart from the caller's names.
#include "include/group.glsl"
#include "include/state.glsl"

layout(std430, binding = BINDING_KEYS) buffer ItemBlock { uint item_words[]; } item_sides[2];

const uint TILE_SIZE = uint(GROUP_SIZE) * uint(ITEMS);

struct Item {
    uint words[ITEM_WORDS];
};

#define ITEM_WORD(side, index) AT(item_sides[side].item_words, ((side) == 0u ? p_base_keys : p_base_back_keys) + (index))

#if BY_INDEX
layout(std430, binding = BINDING_VALUES) readonly buffer RecordBlock { uint record_words[]; };
#define RECORD_WORD(item, index) AT(record_words, p_base_values + item.words[0] * p_words + (index))
#else
#define RECORD_WORD(item, index) item.words[index]
#endif

Record record_of(Item item) {
    Record record;
    GLSORT_DECODE(record, item, RECORD_WORD)
    return record;
}

bool item_less(Item left, Item right) {
    return less(record_of(left), record_of(right));
}

// How many of the first `diagonal` merged items come from the left run, which wins ties. The answer lies within
// both runs whatever the comparator says.
#define FIND_SPLIT(split, fetch, left_begin, left_length, right_length, diagonal)                              \
    split = (diagonal) - min(diagonal, right_length);                                                          \
    for (uint high = min(diagonal, left_length); split < high;) {                                              \
        uint middle = (split + high) / 2u;                                                                     \
        Item from_right = fetch((left_begin) + (left_length) + (diagonal) - 1u - middle);                      \
        if (item_less(from_right, fetch((left_begin) + middle))) high = middle;                                \
        else split = middle + 1u;                                                                              \
    }
