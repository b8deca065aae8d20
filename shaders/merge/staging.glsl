// A tile of items in shared memory, one plane for each word, and the merge of two runs within it.
#include "merge/items.glsl"

// The gap puts the words of one item in different banks.
const uint PLANE = TILE_SIZE + 32u / uint(ITEM_WORDS);

shared uint staged_words[PLANE * uint(ITEM_WORDS)];
shared uint thread_splits[GROUP_SIZE];
shared bool splits_disagree;

#define STAGED_WORD(index) staged_words[(index) % uint(ITEM_WORDS) * PLANE + (index) / uint(ITEM_WORDS)]

Item staged_item(uint position) {
    Item item;
    for (uint word = 0u; word < uint(ITEM_WORDS); ++word) item.words[word] = staged_words[word * PLANE + position];
    return item;
}

void stage_item(uint position, Item item) {
    for (uint word = 0u; word < uint(ITEM_WORDS); ++word) staged_words[word * PLANE + position] = item.words[word];
}

// Stages `left_length` items from `left`, and the rest of `total` from `right`.
void load_staged(uint side, uint left, uint left_length, uint right, uint total) {
    const uint rounds = uint(ITEMS) * uint(ITEM_WORDS);
    uint loaded[rounds];
    for (uint turn = 0u; turn < rounds; ++turn) {
        uint index = min(turn * uint(GROUP_SIZE) + invocation_index(), total * uint(ITEM_WORDS) - 1u);
        uint origin = index < left_length * uint(ITEM_WORDS) ? left : right - left_length;
        loaded[turn] = ITEM_WORD(side, origin * uint(ITEM_WORDS) + index);
    }
    for (uint turn = 0u; turn < rounds; ++turn) STAGED_WORD(turn * uint(GROUP_SIZE) + invocation_index()) = loaded[turn];
}

void store_staged(uint side, uint first, uint total) {
    for (uint turn = 0u; turn < uint(ITEMS) * uint(ITEM_WORDS); ++turn) {
        uint index = turn * uint(GROUP_SIZE) + invocation_index();
        if (index < total * uint(ITEM_WORDS)) ITEM_WORD(side, first * uint(ITEM_WORDS) + index) = STAGED_WORD(index);
    }
}

// Merges two adjacent staged runs in place, ITEMS items an invocation. The whole group calls it, after a barrier,
// and it ends with one. If the comparator contradicts itself, neighbours may take an item twice or not at all:
// then the tile stays as it is, so that nothing is lost.
void merge_staged(uint begin, uint left_length, uint right_length) {
    uint thread = invocation_index();
    uint total = left_length + right_length;
    uint diagonal = min(thread * uint(ITEMS) - begin, total);
    uint split;
    FIND_SPLIT(split, staged_item, begin, left_length, right_length, diagonal)
    thread_splits[thread] = split;

    uint left = begin + split;
    uint right = begin + left_length + diagonal - split;
    uint left_end = begin + left_length;
    uint right_end = begin + total;
    uint taken = min(total - diagonal, uint(ITEMS));
    // A head past its run's end is loaded but never compared or taken.
    Item left_head = staged_item(left);
    Item right_head = staged_item(right);
    Item merged[ITEMS];
    for (uint turn = 0u; turn < uint(ITEMS); ++turn) {
        if (turn < taken) {
            bool takes_right = left == left_end;
            if (!takes_right && right < right_end) takes_right = item_less(right_head, left_head);
            merged[turn] = takes_right ? right_head : left_head;
            right += uint(takes_right);
            left += uint(!takes_right);
            Item next = staged_item(takes_right ? right : left);
            if (takes_right) right_head = next;
            else left_head = next;
        }
    }
    barrier(); // Every split is known, and nobody reads the runs any more.
    if (taken != 0u) {
        uint next_split = diagonal + taken == total ? left_length : thread_splits[min(thread + 1u, uint(GROUP_SIZE) - 1u)];
        if (left - begin != next_split) splits_disagree = true;
    }
    barrier(); // The whole group agrees on whether to keep the merge.
    if (!splits_disagree) {
        for (uint turn = 0u; turn < uint(ITEMS); ++turn)
            if (turn < taken) stage_item(thread * uint(ITEMS) + turn, merged[turn]);
    }
    barrier(); // The merged run is complete before it is read.
}
