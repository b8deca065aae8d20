// One pass over one tile: sort it by a digit in shared memory, then write each digit's run to its place.
// The kernel that includes this says where the runs go.
#include "radix/rank.glsl"
#include "radix/tile_range.glsl"

struct Pass {
    uint source_side;
    bool generates_indices;
    // So many keys share a digit that atomics would queue up.
    bool crowded;
};

// For each digit, what turns a slot in the sorted tile into a position in the whole array.
shared uint slot_to_target[RADIX];

// Told as soon as digit_counts is known, and again if the tile is ranked again.
void announce_counts(Tile tile);
// Fills slot_to_target, and ends with a barrier.
void place_runs(Tile tile, Digit digit, uint source_side);

void rank_and_exchange_safely(Tile tile, Digit digit, uint source_side) {
    load_tile_keys(source_side, tile.first - p_source_first);
    clear_counters();
    rank_safely(digit);
    total_digits();
    announce_counts(tile);
    assign_slots(digit);
    exchange_keys();
}

#if RANKING == RANKING_ATOMICS
// False in the whole group if the ranks were not stable.
bool rank_and_exchange_optimistically(Tile tile, Digit digit, uint source_side) {
    load_tile_keys(source_side, tile.first - p_source_first);
    clear_counters();
    rank_optimistically(digit);
    total_digits();
    announce_counts(tile);
    assign_slots(digit);
#if KEY_WORDS == 1 && !HAS_VALUES
    if (p_ties_are_identical != 0u) {
        // Nothing tells equal keys apart, so it is enough that the tile rises on the bits sorted so far.
        exchange_keys();
        return !staged_words_fall(32u - DIGIT_BITS - digit.shift);
    }
#endif
    STAGE(i, (digit_of(keys[i], digit) << 16) | position_of(i));
    if (staged_words_fall(0u)) return false;
    exchange_keys();
    return true;
}
#endif

// An array larger than one binding is scattered once for each window of the target.
bool in_target_window(uint target) {
    return target < p_target_count;
}

void scatter_tile(Tile tile, Pass pass) {
    Digit digit = digit_of_pass(p_pass);
    uint source_first = tile.first - p_source_first;
    uint target_side = pass.source_side ^ 1u;
    lay_out_tile(tile.size, uint(ITEMS));

    bool sorted = false;
#if RANKING == RANKING_ATOMICS
    if (!pass.crowded) sorted = rank_and_exchange_optimistically(tile, digit, pass.source_side);
#endif
    if (!sorted) rank_and_exchange_safely(tile, digit, pass.source_side);

#if HAS_VALUES
    uint values[ITEMS];
    FOR_EACH_ITEM(i) values[i] = tile.first + position_of(i);
    if (!pass.generates_indices) {
        FOR_EACH_HELD(i) values[i] = load_value(pass.source_side, source_first + position_of(i));
    }
    STAGE(i, values[i]);
#endif

    place_runs(tile, digit, pass.source_side);

    FOR_EACH_HELD(i) {
        uint target = slot_to_target[digit_of(keys[i], digit)] + position_of(i);
        if (in_target_window(target)) {
            store_key(target_side, target, keys[i]);
#if HAS_VALUES
            store_value(target_side, target, tile_memory[position_of(i)]);
#endif
        }
    }
}

// Brings the result to the right side after an odd number of passes. Both sides have the same window.
void copy_tile(Tile tile, Pass pass) {
    const uint batch = 4u;
    uint first = tile.first - p_source_first;
    for (uint at = invocation_index(); at < tile.size; at += batch * uint(GROUP_SIZE)) {
        Key stored[batch];
        uint value[batch];
        for (uint j = 0u; j < batch; ++j) {
            uint position = min(at + j * uint(GROUP_SIZE), tile.size - 1u);
            stored[j] = load_stored_key(pass.source_side, first + position);
#if HAS_VALUES
            value[j] = pass.generates_indices ? tile.first + position : load_value(pass.source_side, first + position);
#endif
        }
        for (uint j = 0u; j < batch; ++j) {
            uint position = at + j * uint(GROUP_SIZE);
            if (position < tile.size) {
                store_stored_key(pass.source_side ^ 1u, first + position, stored[j]);
#if HAS_VALUES
                store_value(pass.source_side ^ 1u, first + position, value[j]);
#endif
            }
        }
    }
}
