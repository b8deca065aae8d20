// The steps of one radix pass over one tile: count its digits, sort it by them in shared memory, and write each
// digit's run to its place. Between the last two, the kernel fills in slot_to_target.
#define TILE_ELEMENTS TILE_SIZE
#include "block/rank.glsl"
#include "block/tile_range.glsl"

// 1 if each key holds its digit and then its position, so that a stable tile rises.
#ifndef HOLDS_POSITIONS
#define HOLDS_POSITIONS 0
#endif

struct Pass {
    // Its digit, and the lowest one that the input is already sorted by or that is its own.
    uint index;
    uint first_sorted;
    // SOURCE, unless the GPU has left an odd number of passes out.
    uint read_side;
    bool generates_values;
    // A digit value that so many keys have that their atomics would queue up.
    uint dominant_digit;
};
const uint NO_DOMINANT_DIGIT = RADIX;

// For each digit, what turns a slot in the sorted tile into a position in the target window.
shared uint slot_to_target[RADIX];

void load_values(inout Tile tile, TileRange range, Pass pass, out uint values[ITEMS]) {
#if HAS_VALUES
    uint first = range.first - p_source_first;
    renew(tile);
    if (pass.generates_values) {
        FOR_EACH_ITEM(i) values[i] = range.first + position_of(tile, i);
    } else {
        ON_VALUE_SIDE(pass.read_side, from, FOR_EACH_ITEM(i) values[i] = load_value(from, first + real_position_of(tile, i)))
    }
    renew(tile);
#else
    FOR_EACH_ITEM(i) values[i] = 0u;
#endif
}

// The counts of an array's or a segment's last tile include its fillers.
PerDigit count_digits(Thread thread, Tile tile, Pass pass, Key keys[ITEMS], Digit digit, out uint ranks[ITEMS]) {
    clear_counters(thread);
#if RANKS_BY_ATOMICS
    if (pass.dominant_digit == NO_DOMINANT_DIGIT) rank_optimistically(thread, tile, keys, digit, ranks);
    else rank_dominant_digit_optimistically(thread, tile, keys, digit, pass.dominant_digit, ranks);
#else
    rank_safely(thread, tile, keys, digit, ranks);
#endif
    return total_digits(thread);
}

#if RANKS_BY_ATOMICS

// Makes the slots the stable ones, or as good. Returns whether it has also exchanged the keys.
bool check_slots(Thread thread, inout Tile tile, TileRange range, Pass pass, inout Key keys[ITEMS], inout Digit digit,
                 inout uint slots[ITEMS]) {
    // Where nothing tells equal keys apart, it is enough that the tile rises on the bits sorted so far.
    bool checks_by_keys = KEY_WORDS == 1 && HAS_VALUES == 0 && p_ties_are_identical != 0u && range.size == TILE_SIZE;
    if (HOLDS_POSITIONS != 0) {
        checks_by_keys = true;
        exchange_keys(tile, slots, keys);
        if (!staged_words_fall(tile, 0xFFFFFFFFu)) return true;
    } else if (checks_by_keys) {
        exchange_keys(tile, slots, keys);
        uint sorted_bits = low_bits((pass.index + 1u) * DIGIT_BITS) & ~low_bits(pass.first_sorted * DIGIT_BITS);
        if (pass.index == pass.first_sorted || !staged_words_fall(tile, sorted_bits)) return true;
    } else {
        uint tags[ITEMS];
        FOR_EACH_ITEM(i) tags[i] = (digit_of(keys[i], digit) << 16) + position_of(tile, i);
        stage_words(tile, slots, tags);
        renew(tile);
        digit.shift = opaque(digit.shift);
        if (!staged_words_fall(tile, 0xFFFFFFFFu)) return false;
    }
    if (checks_by_keys) load_keys(tile, pass.read_side, range.first - p_source_first, keys);
    uint ranks[ITEMS];
    clear_counters(thread);
    rank_safely(thread, tile, keys, digit, ranks);
    scan_counters(thread, total_digits(thread));
    find_slots(thread, tile, keys, ranks, digit, slots);
    return false;
}

#endif

// Sorts the keys by the digit, and stages the values in the same order. Returns each digit value's first slot.
PerDigit sort_by_ranks(Thread thread, inout Tile tile, TileRange range, Pass pass, PerDigit counts, uint ranks[ITEMS],
                       inout Key keys[ITEMS], uint values[ITEMS], inout Digit digit) {
    PerDigit starts = scan_counters(thread, counts);
    uint slots[ITEMS];
    find_slots(thread, tile, keys, ranks, digit, slots);
#if RANKS_BY_ATOMICS
    if (!check_slots(thread, tile, range, pass, keys, digit, slots))
#endif
        exchange_keys(tile, slots, keys);
#if HAS_VALUES
    stage_words(tile, slots, values);
#endif
    return starts;
}

// Fillers land past the end of their array or segment. An array larger than one binding is scattered once for
// each window of the target.
void write_runs(inout Tile tile, TileRange range, Pass pass, Key keys[ITEMS], Digit digit) {
    renew(tile);
    uint limit = min(range.array_end - min(p_target_first, range.array_end), p_target_count);
    uint targets[ITEMS];
    FOR_EACH_ITEM(i) targets[i] = slot_to_target[digit_of(keys[i], digit)] + position_of(tile, i);
    restore_stored_keys(range.first, keys);
    ON_KEY_SIDE(pass.read_side ^ 1u, to, FOR_EACH_ITEM(i) if (targets[i] < limit) store_stored_key(to, targets[i], keys[i]))
#if HAS_VALUES
    uint values[ITEMS];
    FOR_EACH_ITEM(i) values[i] = staged_word(tile, i);
    ON_VALUE_SIDE(pass.read_side ^ 1u, to, FOR_EACH_ITEM(i) if (targets[i] < limit) store_value(to, targets[i], values[i]))
#endif
}

// Brings the result to the right side after an odd number of passes. Both sides have the same window.
void copy_tile(TileRange range, Pass pass) {
    const uint batch = 4u;
    uint first = range.first - p_source_first;
#define FOR_EACH_COPY(j) for (uint j = 0u; j < batch; ++j)
    for (uint at = invocation_index(); at < range.size; at += batch * uint(GROUP_SIZE)) {
        // Past the end, an invocation copies its first element again.
        uint index[batch];
        FOR_EACH_COPY(j) index[j] = first + at + (at + j * uint(GROUP_SIZE) < range.size ? j * uint(GROUP_SIZE) : 0u);
        Key stored[batch];
        ON_KEY_SIDE(pass.read_side, from, FOR_EACH_COPY(j) stored[j] = load_stored_key(from, index[j]))
#if HAS_VALUES
        uint values[batch];
        FOR_EACH_COPY(j) values[j] = p_source_first + index[j];
        if (!pass.generates_values) {
            ON_VALUE_SIDE(pass.read_side, from, FOR_EACH_COPY(j) values[j] = load_value(from, index[j]))
        }
        ON_VALUE_SIDE(pass.read_side ^ 1u, to, FOR_EACH_COPY(j) store_value(to, index[j], values[j]))
#endif
        ON_KEY_SIDE(pass.read_side ^ 1u, to, FOR_EACH_COPY(j) store_stored_key(to, index[j], stored[j]))
    }
}
