// One pass over one tile: sort it by a digit in shared memory, then write each digit's run to its place.
// The kernel that includes this says where the runs go.
#include "radix/rank.glsl"
#include "radix/tile_range.glsl"

struct Pass {
    // Its digit, and the lowest one that the input is already sorted by or that is its own.
    uint index;
    uint first_sorted;
    uint source_side;
    bool generates_indices;
    // A digit value that so many keys have that their atomics would queue up.
    uint crowded_value;
};
const uint NO_CROWD = RADIX;

// For each digit, what turns a slot in the sorted tile into a position in the target window.
shared uint slot_to_target[RADIX];

// Told as soon as digit_counts is known. The counts of an array's or a segment's last tile include its fillers.
void announce_counts(Tile tile);
// Fills slot_to_target, and ends with a barrier.
void place_runs(Tile tile, Digit digit, uint source_side);

#if RANKING == RANKING_ATOMICS

// Nothing tells equal keys apart, so it is enough that the tile rises on the bits sorted so far.
bool may_check_by_keys(Tile tile) {
    return KEY_WORDS == 1 && HAS_VALUES == 0 && p_ties_are_identical != 0u && tile.size == TILE_SIZE;
}

// Returns whether it has also exchanged the keys.
bool find_slots(Tile tile, inout Digit digit, Pass pass) {
    clear_counters();
    if (pass.crowded_value == NO_CROWD) rank_optimistically(digit);
    else rank_crowd_optimistically(digit, pass.crowded_value);
    total_digits();
    announce_counts(tile);
    assign_slots(digit);

    if (may_check_by_keys(tile)) {
        exchange_keys();
        uint sorted_bits = low_bits((pass.index + 1u) * DIGIT_BITS) & ~low_bits(pass.first_sorted * DIGIT_BITS);
        if (pass.index == pass.first_sorted || !staged_words_fall(sorted_bits)) return true;
    } else {
        STAGE(i, (digit_of(keys[i], digit) << 16) + position_of(i));
        renew_positions();
        digit.shift = renewed(digit.shift);
        if (!staged_words_fall(0xFFFFFFFFu)) return false;
    }
    if (may_check_by_keys(tile)) load_tile_keys(pass.source_side, tile.first - p_source_first);
    clear_counters();
    rank_safely(digit);
    total_digits();
    assign_slots(digit);
    return false;
}

#else

bool find_slots(Tile tile, inout Digit digit, Pass pass) {
    clear_counters();
    rank_safely(digit);
    total_digits();
    announce_counts(tile);
    assign_slots(digit);
    return false;
}

#endif

void load_tile_values(Tile tile, Pass pass, out uint values[ITEMS]) {
#if HAS_VALUES
    uint first = tile.first - p_source_first;
    renew_positions();
    if (pass.generates_indices) {
        FOR_EACH_ITEM(i) values[i] = tile.first + position_of(i);
    } else {
        ON_VALUE_SIDE(pass.source_side, from, FOR_EACH_ITEM(i) values[i] = load_value(from, first + real_position_of(i)))
    }
    renew_positions();
#endif
}

// Fillers land past the end of their array or segment. An array larger than one binding is scattered once for
// each window of the target.
void write_runs(Tile tile, Digit digit, uint side) {
    renew_positions();
    uint limit = min(tile.array_end - min(p_target_first, tile.array_end), p_target_count);
    FOR_EACH_ITEM(i) slots[i] = slot_to_target[digit_of(keys[i], digit)] + position_of(i);
    restore_stored_keys();
    ON_KEY_SIDE(side, to, FOR_EACH_ITEM(i) if (slots[i] < limit) store_stored_key(to, slots[i], keys[i]))
#if HAS_VALUES
    uint values[ITEMS];
    FOR_EACH_ITEM(i) values[i] = tile_memory[position_of(i)];
    ON_VALUE_SIDE(side, to, FOR_EACH_ITEM(i) if (slots[i] < limit) store_value(to, slots[i], values[i]))
#endif
}

// The tile is laid out and its keys are held. Afterwards they are sorted, and the values are staged.
void sort_and_place_tile(Tile tile, inout Digit digit, Pass pass) {
    uint values[ITEMS];
    load_tile_values(tile, pass, values);
    bool exchanged = find_slots(tile, digit, pass);
    if (!exchanged) exchange_keys();
#if HAS_VALUES
    STAGE(i, values[i]);
#endif
    place_runs(tile, digit, pass.source_side);
}

// Brings the result to the right side after an odd number of passes. Both sides have the same window.
void copy_tile(Tile tile, Pass pass) {
    const uint batch = 4u;
    uint first = tile.first - p_source_first;
    uint target_side = pass.source_side ^ 1u;
#define FOR_EACH_COPY(j) for (uint j = 0u; j < batch; ++j)
    for (uint at = invocation_index(); at < tile.size; at += batch * uint(GROUP_SIZE)) {
        // Past the end, an invocation copies its first element again.
        uint index[batch];
        FOR_EACH_COPY(j) index[j] = first + at + (at + j * uint(GROUP_SIZE) < tile.size ? j * uint(GROUP_SIZE) : 0u);
        Key stored[batch];
        ON_KEY_SIDE(pass.source_side, from, FOR_EACH_COPY(j) stored[j] = load_stored_key(from, index[j]))
#if HAS_VALUES
        uint values[batch];
        FOR_EACH_COPY(j) values[j] = p_source_first + index[j];
        if (!pass.generates_indices) {
            ON_VALUE_SIDE(pass.source_side, from, FOR_EACH_COPY(j) values[j] = load_value(from, index[j]))
        }
        ON_VALUE_SIDE(target_side, to, FOR_EACH_COPY(j) store_value(to, index[j], values[j]))
#endif
        ON_KEY_SIDE(target_side, to, FOR_EACH_COPY(j) store_stored_key(to, index[j], stored[j]))
    }
}
