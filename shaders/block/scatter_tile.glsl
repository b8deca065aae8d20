// The parts of a radix pass over one tile that onesweep and reduce-then-scan share. A kernel calls, in this order:
//
//     load_keys            loads the tile into registers, as does load_values at any time before sort_by_ranks
//     rank_keys            ranks each key within its subgroup, and counts the tile's digits
//     sort_by_ranks        sorts the tile by the digit, through shared memory
//     (its own code)       fills in scatter_offsets, from the look-back or from the scanned counts
//     scatter_to_global    writes the keys of each digit value, which are now adjacent, to their place
//
// Inputs:
//     p_source_first                    the element at which the bound window of the source begins
//     p_target_first, p_target_count    the bound window of the target
//     p_ties_are_identical              set if keys with equal compared bits cannot be told apart in the result
//     HOLDS_POSITIONS (optional)        each key is [digit][position in the tile][...], so a stable tile rises
//     FULL_TILES_STORE_ALL (optional)   a full tile stores without conditions, each of which costs a branch
#include "block/rank.glsl"
#include "block/tile_range.glsl"

#ifndef HOLDS_POSITIONS
#define HOLDS_POSITIONS 0
#endif

struct Pass {
    uint index;            // The digit to sort by, counted from the lowest.
    uint first_sorted;     // The input is already sorted by the digits from this one to index - 1.
    uint selector;         // The pass reads this buffer, and writes the other.
    bool generates_values; // Each value is the element's position, and is not loaded.
    bool writes_keys;
    uint dominant_digit;   // So many keys have this digit value that their atomics would queue up.
};
const uint NO_DOMINANT_DIGIT = RADIX;

// A key's position in the target window is its slot plus the offset of its digit value.
shared uint scatter_offsets[RADIX];

void load_values(inout Tile tile, TileRange range, Pass pass, out uint values[ITEMS]) {
#if HAS_VALUES
    uint first = range.first - p_source_first;
    make_opaque(tile);
    if (pass.generates_values) {
        FOR_EACH_ITEM(i) values[i] = range.first + position_of(tile, i);
    } else {
        WITH_VALUE_BUFFER(pass.selector, from, FOR_EACH_ITEM(i) values[i] = load_value(from, first + real_position_of(tile, i)))
    }
    make_opaque(tile);
#else
    FOR_EACH_ITEM(i) values[i] = 0u;
#endif
}

// Returns the tile's count of each digit value. The counts of a short tile include its padding.
PerDigit rank_keys(Thread thread, Tile tile, Pass pass, Key keys[ITEMS], Digit digit, out uint ranks[ITEMS]) {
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

// Checks the optimistic ranks, and ranks the tile again by ballot on a miss. Returns whether the check has already
// exchanged the keys.
bool check_slots(Thread thread, inout Tile tile, TileRange range, Pass pass, inout Key keys[ITEMS], inout Digit digit,
                 inout uint slots[ITEMS]) {
    // Where nothing tells equal keys apart, it is enough that the tile rises on the bits sorted so far.
    bool checks_by_keys = KEY_WORDS == 1 && HAS_VALUES == 0 && p_ties_are_identical != 0u && range.size == TILE_SIZE;
    if (HOLDS_POSITIONS != 0) {
        checks_by_keys = true;
        exchange_keys(tile, slots, keys);
        if (!exchange_is_unsorted(tile, 0xFFFFFFFFu)) return true;
    } else if (checks_by_keys) {
        exchange_keys(tile, slots, keys);
        uint sorted_bits = low_bits((pass.index + 1u) * DIGIT_BITS) & ~low_bits(pass.first_sorted * DIGIT_BITS);
        if (pass.index == pass.first_sorted || !exchange_is_unsorted(tile, sorted_bits)) return true;
    } else {
        // A tag is [digit:16][position in the tile:16], so the tags of a stable tile rise.
        uint tags[ITEMS];
        FOR_EACH_ITEM(i) tags[i] = (digit_of(keys[i], digit) << 16) + position_of(tile, i);
        write_exchange(tile, slots, tags);
        make_opaque(tile);
        digit.shift = opaque(digit.shift);
        if (!exchange_is_unsorted(tile, 0xFFFFFFFFu)) return false;
    }
#if defined(DROPS_KEYS) && HOLDS_POSITIONS
    // Loading the keys again would bring the dropped ones back, so the exchange is undone.
    FOR_EACH_ITEM(i) keys[i] = tile_memory[padded(slots[i])];
    barrier(); // The keys are read before the counters take their place.
#else
    if (checks_by_keys) load_keys(tile, pass.selector, range.first - p_source_first, keys);
#endif
    uint ranks[ITEMS];
    clear_counters(thread);
    rank_safely(thread, tile, keys, digit, ranks);
    scan_counters(thread, total_digits(thread));
    find_slots(thread, tile, keys, ranks, digit, slots);
    return false;
}

#endif

// Leaves the sorted keys in registers and the sorted values in tile_memory. Returns each digit value's first slot.
PerDigit sort_by_ranks(Thread thread, inout Tile tile, TileRange range, Pass pass, PerDigit counts, uint ranks[ITEMS],
                       inout Key keys[ITEMS], uint values[ITEMS], inout Digit digit) {
    PerDigit starts = scan_counters(thread, counts);
    uint slots[ITEMS];
    find_slots(thread, tile, keys, ranks, digit, slots);
#if RANKS_BY_ATOMICS
    // The slots are right after the check, whatever it returns. True means that it has also exchanged the keys.
    if (!check_slots(thread, tile, range, pass, keys, digit, slots))
#endif
        exchange_keys(tile, slots, keys);
#if HAS_VALUES
    write_exchange(tile, slots, values);
#endif
    return starts;
}

#ifdef FULL_TILES_STORE_ALL

// Stores the elements whose targets lie below the limit. Few tiles need this, so the loop stays rolled to keep the
// code small, and the keys move through index 0, since registers cannot be indexed.
void store_below(Tile tile, uint tile_first, Pass pass, Key keys[ITEMS], Digit digit, uint limit) {
    for (uint turn = 0u; turn < opaque(uint(ITEMS)); ++turn) {
        uint target = scatter_offsets[digit_of(keys[0], digit)] + position_of(tile, turn);
        if (target < limit && pass.writes_keys) {
            WITH_KEY_BUFFER(pass.selector ^ 1u, to, store_stored_key(to, target, to_output_key(keys[0], tile_first)))
        }
#if HAS_VALUES
        if (target < limit) store_value(pass.selector ^ 1u, target, read_exchange(tile, turn));
#endif
        for (uint i = 1u; i < uint(ITEMS); ++i) keys[i - 1u] = keys[i];
    }
}

#define FOR_EACH_STORE(i) FOR_EACH_ITEM(i)
#else
#define FOR_EACH_STORE(i) FOR_EACH_ITEM(i) if (targets[i] < limit)
#endif

// Padding keys land past the end of their array or segment, and are not stored. An array larger than one binding is
// scattered once for each window of the target.
void scatter_to_global(inout Tile tile, TileRange range, Pass pass, Key keys[ITEMS], Digit digit) {
    make_opaque(tile);
    uint limit = min(range.array_end - min(p_target_first, range.array_end), p_target_count);
    uint targets[ITEMS];
    FOR_EACH_ITEM(i) targets[i] = scatter_offsets[digit_of(keys[i], digit)] + position_of(tile, i);
#ifdef FULL_TILES_STORE_ALL
    if (range.size != TILE_SIZE || limit != range.array_end) {
        store_below(tile, range.first, pass, keys, digit, limit);
        return;
    }
    // A driver whose ballots are wrong must fail its self-check, not write outside the arrays.
    FOR_EACH_ITEM(i) targets[i] = min(targets[i], limit - 1u);
#endif
#ifdef DROPS_KEYS
    // This padding would land on the next tile's elements.
    FOR_EACH_ITEM(i) targets[i] = mix(limit, targets[i], position_of(tile, i) < range.size);
#endif
    if (pass.writes_keys) {
        restore_stored_keys(range.first, keys);
        WITH_KEY_BUFFER(pass.selector ^ 1u, to, FOR_EACH_STORE(i) store_stored_key(to, targets[i], keys[i]))
    }
#if HAS_VALUES
    uint values[ITEMS];
    FOR_EACH_ITEM(i) values[i] = read_exchange(tile, i);
    WITH_VALUE_BUFFER(pass.selector ^ 1u, to, FOR_EACH_STORE(i) store_value(to, targets[i], values[i]))
#endif
}

// Copies a tile to the other buffer, for a result that an odd number of passes left in the wrong one. Both buffers
// are bound with the same window.
void copy_tile(TileRange range, Pass pass) {
    const uint batch = 4u;
    uint first = range.first - p_source_first;
#define FOR_EACH_COPY(j) for (uint j = 0u; j < batch; ++j)
    for (uint at = invocation_index(); at < range.size; at += batch * uint(GROUP_SIZE)) {
        // Past the end, a thread copies its first element again.
        uint index[batch];
        FOR_EACH_COPY(j) index[j] = first + at + (at + j * uint(GROUP_SIZE) < range.size ? j * uint(GROUP_SIZE) : 0u);
        Key stored[batch];
        WITH_KEY_BUFFER(pass.selector, from, FOR_EACH_COPY(j) stored[j] = load_stored_key(from, index[j]))
#if HAS_VALUES
        uint values[batch];
        FOR_EACH_COPY(j) values[j] = p_source_first + index[j];
        if (!pass.generates_values) {
            WITH_VALUE_BUFFER(pass.selector, from, FOR_EACH_COPY(j) values[j] = load_value(from, index[j]))
        }
        WITH_VALUE_BUFFER(pass.selector ^ 1u, to, FOR_EACH_COPY(j) store_value(to, index[j], values[j]))
#endif
        if (pass.writes_keys) {
            WITH_KEY_BUFFER(pass.selector ^ 1u, to, FOR_EACH_COPY(j) store_stored_key(to, index[j], stored[j]))
        }
    }
}
