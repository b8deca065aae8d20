// Sorts a whole tile in each group, with every pass in shared memory: a small array, its parts, or segments.
#define ROUND_STEP (ITEMS % 4 == 0 ? uint(ITEMS) / 4u : uint(ITEMS))
#include "include/state.glsl"
#include "radix/rank.glsl"

#if HAS_VALUES
// Where each element stood in the input. Values move once, at the end.
uint origins[ITEMS];
#endif

void sort_by_digit(Digit digit, bool optimistic) {
    renew_positions();
    clear_counters();
#if RANKING == RANKING_ATOMICS
    if (optimistic) rank_optimistically(digit);
    else
#endif
        rank_safely(digit);
    total_digits();
    assign_slots(digit);
    exchange_keys();
#if HAS_VALUES
    EXCHANGE(i, origins[i]);
#endif
    barrier(); // The exchange is read before its memory is used again.
}

void sort_tile(uint first, bool optimistic) {
    renew_positions();
    load_tile_keys(0u, first);
#if HAS_VALUES
    FOR_EACH_ITEM(i) origins[i] = position_of(i);
#endif
    // The test comes last, because softpipe runs the barriers of a loop's body once more after a break.
    uint pass = 0u;
    do sort_by_digit(digit_of_pass(pass), optimistic);
    while (++pass < pass_count());
}

#if RANKING == RANKING_ATOMICS

// Bit i: item i is less than the element before it, judging by the words compared so far.
uint falling_items;

// For a word that is staged. Call it for each word from the least significant up.
#define COMPARE_STAGED(i, word)                                                                                \
    FOR_EACH_HELD(i) {                                                                                         \
        uint previous = staged_before(i);                                                                      \
        falling_items = (falling_items & ~(uint(previous < (word)) << i)) | (uint(previous > (word)) << i);    \
    }

// The barriers keep writes and reads apart.
#define COMPARE(i, word)                                                                                       \
    barrier();                                                                                                 \
    FOR_EACH_HELD(i) tile_memory[position_of(i)] = (word);                                                     \
    barrier();                                                                                                 \
    COMPARE_STAGED(i, word)

// Any ranks permute the tile, so one check of the final order proves every pass.
bool final_order_falls() {
#if KEY_WORDS == 1 && !HAS_VALUES
    return staged_words_fall(0xFFFFFFFFu);
#else
    falling_items = 0u;
    Key mask = compared_bits();
#if HAS_VALUES
    COMPARE_STAGED(i, origins[i])
#endif
#if KEY_WORDS == 1
    COMPARE(i, keys[i] & mask)
#else
    COMPARE(i, keys[i].x & mask.x)
    COMPARE(i, keys[i].y & mask.y)
#endif
    return any_miss(falling_items != 0u);
#endif
}

#endif

// In place, the loads of the whole group lie before a barrier.
void store_tile(uint first) {
    renew_positions();
#if HAS_VALUES
    if (p_generate_indices != 0u) {
        FOR_EACH_HELD(i) slots[i] = first + origins[i];
    } else {
        FOR_EACH_HELD(i) slots[i] = load_value(0u, first + real_position_of(i));
        FOR_EACH_HELD(i) tile_memory[position_of(i)] = slots[i];
        barrier(); // Every value is staged before any is fetched from its origin, or overwritten.
        FOR_EACH_HELD(i) slots[i] = tile_memory[min(origins[i], TILE_SIZE - 1u)];
    }
#endif
    restore_stored_keys();
    renew_positions();
    uint side = SEGMENTED != 0 ? 0u : p_target_side;
#define FOR_EACH_REAL(i) FOR_EACH_HELD(i) if (position_of(i) < tile_length)
    ON_KEY_SIDE(side, to, FOR_EACH_REAL(i) store_stored_key(to, first + position_of(i), keys[i]))
#if HAS_VALUES
    ON_VALUE_SIDE(side, to, FOR_EACH_REAL(i) store_value(to, first + position_of(i), slots[i]))
#endif
}

void main() {
#if SEGMENTED
    uint first = STATE(p_segment_list + 2u * group_index());
    uint size = STATE(p_segment_list + 2u * group_index() + 1u);
#else
    uint first = group_index() * TILE_SIZE;
    uint size = min(element_count() - first, TILE_SIZE);
#endif
    if (size == 0u || !take_seat()) return;
    lay_out_tile(size);

#if RANKING == RANKING_ATOMICS
    // Without origins, the check cannot see the order of keys that differ only outside the bit range.
    for (bool optimistic = HAS_VALUES != 0 || p_ties_are_identical != 0u;; optimistic = false) {
        sort_tile(first, optimistic);
        if (!optimistic || !final_order_falls()) break;
    }
#else
    sort_tile(first, false);
#endif
    store_tile(first);
}
