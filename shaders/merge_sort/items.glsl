// An item is what the merge sort moves: a small record itself, or the index of a record that stays where it is.
// Items move as words, so padding and NaN bits survive. A Record is built only to be compared, and only from a real
// item. Every name declared in these shaders gets a prefix, which keeps it apart from the user's names.
// Inputs: SOURCE, of items of ITEM_WORDS words. With BY_INDEX they index RECORDS, of p_record_words each.
//     The user's GLSL defines Record and `less`, and the macro GLSORT_DECODE builds a Record from words.
#include "include/count.glsl"
#include "include/group.glsl"

#if ITEM_WORDS == 1
#define Item uint
#define ItemChoice bool
#define WORD_OF(item, index) item
#else
#define WORD_OF(item, index) item[index]
#if ITEM_WORDS == 2
#define Item uvec2
#define ItemChoice bvec2
#elif ITEM_WORDS == 3
#define Item uvec3
#define ItemChoice bvec3
#else
#define Item uvec4
#define ItemChoice bvec4
#endif
#endif

// This chooses without a branch.
Item choose(bool takes_second, Item first, Item second) {
    return mix(first, second, ItemChoice(takes_second));
}

Item source_item(uint position) {
    Item item;
    for (uint word = 0u; word < uint(ITEM_WORDS); ++word)
        WORD_OF(item, word) = SOURCE(position * uint(ITEM_WORDS) + word);
    return item;
}

#if BY_INDEX
#define RECORD_WORD(item, index) RECORDS(item * p_record_words + (index))
#else
#define RECORD_WORD(item, index) WORD_OF(item, index)
#endif

bool item_less(Item left, Item right);

#pragma after_user_text
Record record_of(Item item) {
    Record record;
    GLSORT_DECODE(record, item, RECORD_WORD)
    return record;
}

bool item_less(Item left, Item right) {
    return less(record_of(left), record_of(right));
}
