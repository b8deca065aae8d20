// Groups one tile by bucket, and writes where each bucket's piece of it begins.
//
// Inputs:  the key loader, SPLITTERS, and with CARRIES_VALUES SOURCE_VALUES
// Outputs: GROUPED, PIECES and PLACES, as tiles.glsl describes them
// Shared:  `memory` is used in two phases. If the counters do not fit, they replace the tree after the search.
//     search    [ tree of splitters | inner splitters | counters ]
//     exchange  [ slots, each a key, its position in the tile and its value, as far as those are kept ]
#include "include/thread.glsl"
#include "sample_sort/tiles.glsl"

#if GROUP_SIZE * ITEMS != 1 << TILE_BITS || TILE_BITS > 15
#error "A tile is a power of two, and a piece's end fits 16 bits"
#endif
#if MOST_LEAVES * KEY_WORDS + GROUP_SIZE > MEMORY_WORDS
#error "Shared memory holds the tree and the inner splitters"
#endif

shared uint memory[MEMORY_WORDS];
#define MEMORY(index) memory[index]
#include "sample_sort/search.glsl"

const uint COUNTERS = uint(MOST_LEAVES);
const bool COUNTERS_REPLACE_TREE = SEARCH_WORDS + max(COUNTERS / 2u, uint(GROUP_SIZE)) > uint(MEMORY_WORDS);
#define COUNTER_WORD(index) memory[(COUNTERS_REPLACE_TREE ? 0u : SEARCH_WORDS) + (index)]
#include "sample_sort/counters.glsl"

// The slots of the exchange buffer. With a multiple of 32, its packed positions are whole words.
const uint SLOT_WORDS = uint(KEY_WORDS + (POSITIONS_KEPT == NOWHERE ? 0 : 1) + CARRIES_VALUES);
const uint EXCHANGE = uint(MEMORY_WORDS) / SLOT_WORDS / 32u * 32u;
#define EXCHANGED_PLACE(slot) memory[(slot) * SLOT_WORDS + uint(KEY_WORDS)]
#define EXCHANGED_VALUE(slot) memory[(slot) * SLOT_WORDS + uint(KEY_WORDS + 1)]

// With this bit, a slot lies past any tile.
const uint DROPPED = 0x80000000u;

// Past `end`, the result means nothing.
bool load_padded(uint position, uint end, out Key key) {
#ifdef IS_KEY_FUNCTION
    key = Key(0u);
    return position < end && load_key_of(position, key);
#else
    return load_key_of(min(position, end - 1u), key);
#endif
}

// Returns a bit for each item that is kept.
uint load_keys(Thread thread, uint first, uint end, out Key keys[ITEMS]) {
    uint kept = 0u;
    // Positions are counted apart from `i`. Where precise floats depend on an index, NVIDIA's compiler puts that
    // index's arrays in memory.
    uint position = first + place_of(thread, 0u);
    FOR_EACH_ITEM(i) keys[i] = Key(0u);
    if (position >= end) return 0u;
    FOR_EACH_ITEM(i) {
        if (load_padded(position, end, keys[i])) kept |= 1u << i;
        position += STRIPE;
    }
    return kept & low_bits(divide_up(end - first - place_of(thread, 0u), STRIPE));
}

void load_values(uint position, uint end, out uint values[ITEMS]) {
#if CARRIES_VALUES
    FOR_EACH_ITEM(i) values[i] = SOURCE_VALUES(min(position + i * STRIPE, end - 1u));
#else
    FOR_EACH_ITEM(i) values[i] = 0u;
#endif
}

#if POSITIONS_KEPT == PACKED
void store_places(Thread thread, uint first, uint size) {
    for (uint word = thread.index; word < divide_up(size * uint(TILE_BITS), 32u); word += uint(GROUP_SIZE)) {
        uint slot = word * 32u / uint(TILE_BITS);
        uint skipped = word * 32u - slot * uint(TILE_BITS);
        uint bits = EXCHANGED_PLACE(slot) >> skipped;
        for (uint at = uint(TILE_BITS) - skipped; at < 32u && ++slot < size; at += uint(TILE_BITS))
            bits |= EXCHANGED_PLACE(slot) << at;
        PLACES(first / 32u * uint(TILE_BITS) + word) = bits;
    }
}
#endif

// The tile passes through shared memory in parts, so that neighbours write neighbouring elements.
void write_tile(Thread thread, uint first, uint size, Key keys[ITEMS], uint values[ITEMS], uint slots[ITEMS]) {
    for (uint begin = 0u; begin < size; begin += EXCHANGE) {
        uint first_place = opaque(place_of(thread, 0u));
        barrier(); // The memory's last use is over.
        FOR_EACH_ITEM(i) {
            uint slot = slots[i] - begin;
            if (slot < EXCHANGE) {
                KEY_INTO(MEMORY, slot * SLOT_WORDS, keys[i]);
#if POSITIONS_KEPT != NOWHERE
                EXCHANGED_PLACE(slot) = first_place + i * STRIPE;
#endif
#if CARRIES_VALUES
                EXCHANGED_VALUE(slot) = values[i];
#endif
            }
        }
        barrier(); // Every slot is filled before any is read.
        uint filled = min(size - begin, EXCHANGE);
        for (uint slot = thread.index; slot < filled; slot += uint(GROUP_SIZE)) {
            uint value = first;
#if POSITIONS_KEPT == AS_VALUES
            value += EXCHANGED_PLACE(slot);
#elif CARRIES_VALUES
            value = EXCHANGED_VALUE(slot);
#endif
            store_grouped(first + begin + slot, KEY_FROM(MEMORY, slot * SLOT_WORDS), value);
        }
#if POSITIONS_KEPT == PACKED
        store_places(thread, first + begin, filled);
#endif
    }
}

void main() {
    Thread thread;
    if (!this_thread(thread)) return;
    Division division = division_of(element_count());
    uint first = group_index() << division.tile_bits;
    if (first >= division.count) return;
    uint end = min(division.count, first + tile_size(division));
    clear_search(thread);
    if (!COUNTERS_REPLACE_TREE) clear_counters(thread);
    barrier(); // All that is added to is zero.

    load_tree(thread, division, first);
    Key keys[ITEMS];
    uint kept = load_keys(thread, first, end, keys);
    barrier(); // The tree and its list are whole.

    uint slots[ITEMS];
    FOR_EACH_ITEM(i) slots[i] = 0u;
    if (kept != 0u) {
        FOR_EACH_ITEM(i) keys[i] = to_ordered(finish_key(keys[i]));
        find_buckets(thread, leaf_count(division), keys, slots);
    }
    if (COUNTERS_REPLACE_TREE) {
        barrier(); // Every search is over before the tree is overwritten.
        clear_counters(thread);
        barrier(); // The counters are zero before anyone adds to them.
    }
    if (kept != 0u) FOR_EACH_ITEM(i) slots[i] = count_in(slots[i], kept >> i & 1u);
    // The values load only now, since the search needs the registers.
    uint values[ITEMS];
    load_values(first + opaque(place_of(thread, 0u)), end, values);
    barrier(); // Every element is counted before the scan.
    scan_counters(thread);
    barrier(); // Every piece has its beginning.

    for (uint word = thread.index; word <= division.buckets / 2u; word += uint(GROUP_SIZE))
        PIECES(piece_row(division, group_index()) + word) = COUNTER_WORD(word);
    // `slots` held [bucket:16][rank in its piece:16], and now becomes the slot in the grouped tile. Items that the key
    // loader left out get DROPPED, and are never written.
    FOR_EACH_ITEM(i) slots[i] = (counter_value(slots[i] >> 16) + (slots[i] & 0xFFFFu)) | (~kept << (31u - i) & DROPPED);
    write_tile(thread, first, opaque(counter_value(division.buckets)), keys, values, slots);
}
