// Sorts up to one tile in place, with every pass in shared memory: a small array, or one segment a group.
#include "include/state.glsl"
#include "radix/rank.glsl"

#if HAS_VALUES
// Where each element stood in the input. Values move once, at the end.
uint origins[ITEMS];
#endif

void load_tile(uint first) {
    load_tile_keys(0u, first);
#if HAS_VALUES
    FOR_EACH_ITEM(i) origins[i] = position_of(i);
#endif
}

void finish_pass(Digit digit) {
    total_digits();
    assign_slots(digit);
    exchange_keys();
#if HAS_VALUES
    EXCHANGE(i, origins[i]);
#endif
    barrier(); // The exchange is read before its memory is used again.
}

#if RANKING == RANKING_ATOMICS

// Bit i: item i is less than the element before it, judging by the words compared so far.
uint falling_items;

// Call it for each word from the least significant up. The barriers keep writes and reads apart.
#define COMPARE_WITH_PREVIOUS(i, word)                                                                         \
    FOR_EACH_HELD(i) tile_memory[position_of(i)] = (word);                                                     \
    barrier();                                                                                                 \
    FOR_EACH_HELD(i) {                                                                                         \
        uint previous = tile_memory[max(position_of(i), 1u) - 1u];                                             \
        if (previous != (word)) falling_items = bitfieldInsert(falling_items, uint(previous > (word)), int(i), 1); \
    }                                                                                                          \
    barrier()

// Any ranks permute the tile, so one check of the final order proves every pass.
bool sort_optimistically(uint first) {
    load_tile(first);
    for (uint pass = 0u; pass < pass_count(); ++pass) {
        clear_counters();
        rank_optimistically(digit_of_pass(pass));
        finish_pass(digit_of_pass(pass));
    }
#if KEY_WORDS == 1 && !HAS_VALUES
    return !staged_words_fall(0u);
#else
    falling_items = 0u;
    Key mask = compared_bits();
#if HAS_VALUES
    COMPARE_WITH_PREVIOUS(i, origins[i]);
#endif
#if KEY_WORDS == 1
    COMPARE_WITH_PREVIOUS(i, keys[i] & mask);
#else
    COMPARE_WITH_PREVIOUS(i, keys[i].x & mask.x);
    COMPARE_WITH_PREVIOUS(i, keys[i].y & mask.y);
#endif
    return !any_miss(falling_items != 0u);
#endif
}

#endif

void sort_safely(uint first) {
    load_tile(first);
    for (uint pass = 0u; pass < pass_count(); ++pass) {
        clear_counters();
        rank_safely(digit_of_pass(pass));
        finish_pass(digit_of_pass(pass));
    }
}

// Each invocation overwrites only the elements that it read itself.
void store_tile(uint first) {
    FOR_EACH_HELD(i) store_key(0u, first + position_of(i), keys[i]);
#if HAS_VALUES
    if (p_generate_indices != 0u) {
        FOR_EACH_HELD(i) store_value(0u, first + position_of(i), first + origins[i]);
    } else {
        FOR_EACH_HELD(i) slots[i] = load_value(0u, first + position_of(i));
        FOR_EACH_HELD(i) tile_memory[position_of(i)] = slots[i];
        barrier(); // Every value is staged before any is fetched from its origin.
        FOR_EACH_HELD(i) store_value(0u, first + position_of(i), tile_memory[min(origins[i], TILE_SIZE - 1u)]);
    }
#endif
}

void main() {
#if SEGMENTED
    uint first = STATE(p_segment_list + 2u * group_index());
    uint size = STATE(p_segment_list + 2u * group_index() + 1u);
#else
    uint first = 0u;
    uint size = element_count();
#endif
    if (size == 0u || !take_seat()) return;
    lay_out_tile(size, divide_up(size, uint(GROUP_SIZE)));

    bool sorted = false;
#if RANKING == RANKING_ATOMICS
    // Without origins, the check cannot see the order of keys that differ only outside the bit range.
    if (HAS_VALUES != 0 || p_ties_are_identical != 0u) sorted = sort_optimistically(first);
#endif
    if (!sorted) sort_safely(first);
    store_tile(first);
}
