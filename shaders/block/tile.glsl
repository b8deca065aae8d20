// A tile of elements in registers, and the shared memory through which they change places.
//
// Positions past the tile's end hold fillers of all ones, so that no step needs a bounds check. Real keys may be
// all ones too: a stable sort leaves the fillers behind them, and only their positions tell them apart.
//
// tile_memory is, in turn:
//     COUNTER_WORDS of counters, if block/counters.glsl came first     while ranking
//     one word of each element, in sorted order                        while exchanging
#include "include/elements.glsl"
#include "include/thread.glsl"

#ifndef COUNTER_WORDS
#define COUNTER_WORDS 0u
#endif

const uint TILE_SIZE = uint(GROUP_SIZE) * uint(ITEMS);

// Evenly stepped keys, such as sorted ones, send a row's lanes to slots that lie a multiple of 32 apart, and so in
// one bank. Where every row has the same width, a kernel may leave a word free after each row of slots.
#ifdef PADS_ROWS
#define padded(slot) ((slot) + (slot) / uint(MIN_WIDTH))
#define pad_before(slot) uint((slot) % uint(MIN_WIDTH) == 0u)
#else
#define padded(slot) (slot)
#define pad_before(slot) 0u
#endif

shared uint tile_memory[padded(TILE_SIZE) > COUNTER_WORDS ? padded(TILE_SIZE) : COUNTER_WORDS];

// A kernel may define where an element is stored, how the tile holds it, and what is written for it.
#ifdef OWN_FORM
uint stored_index(uint index);
Key to_held(Key stored, uint position);
Key to_written(Key key, uint tile_first);
#define NEEDS_TRANSFORM true
#else
#define stored_index(index) (index)
#define to_held(stored, position) to_ordered(stored)
#define to_written(key, tile_first) to_stored(key)
#define NEEDS_TRANSFORM keys_need_transform()
#endif

// Which of the tile's positions an invocation holds.
struct Tile {
    uint size;
    // The items in use.
    uint rounds;
    uint first_position;
    uint stride;
};

// A kernel that sorts short tiles leaves rounds out, ROUND_STEP at a time.
#ifdef ROUND_STEP
// Mesa unrolls the inner loop only if it counts from 0.
#if ROLLED_ROUNDS
#define FOR_EACH_IN_STEP(i) for (uint i = step_begin; i < step_begin + ROUND_STEP; ++i)
#else
#define FOR_EACH_IN_STEP(i) for (uint in_step = 0u, i = step_begin; in_step < ROUND_STEP; ++in_step, ++i)
#endif
#define FOR_EACH_HELD(i, tile)                                                                                 \
    for (uint step_begin = 0u; step_begin < uint(ITEMS); step_begin += ROUND_STEP)                             \
        if (step_begin == 0u || step_begin < tile.rounds)                                                      \
            FOR_EACH_IN_STEP(i)
#else
#define ROUND_STEP uint(ITEMS)
#define FOR_EACH_HELD(i, tile) FOR_EACH_ITEM(i)
#endif

// Each row holds a consecutive stretch of the tile, lane by lane and then round by round:
//     row 0: round 0 [lane 0 .. width) round 1 [...] ...   row 1: round 0 [...] ...
Tile lay_out_tile(Thread thread, uint size) {
    uint rounds = uint(ITEMS);
    if (ROUND_STEP != uint(ITEMS)) rounds = divide_up(size, ROUND_STEP * uint(GROUP_SIZE)) * ROUND_STEP;
    return Tile(size, rounds, thread.row * thread.width * rounds + thread.lane, thread.width);
}

uint position_of(Tile tile, uint item) {
    return tile.first_position + item * tile.stride;
}

// What to load for an item: a filler repeats the last element's load.
uint real_position_of(Tile tile, uint item) {
    return min(position_of(tile, item), tile.size - 1u);
}

// Frees the registers that hold addresses derived from the positions. It changes no value.
void renew(inout Tile tile) {
    tile.first_position = opaque(tile.first_position);
}

// Starts the loads of `size` elements, laid out like the tile. Nothing waits for them yet.
void fetch_keys(inout Tile tile, uint side, uint first, uint size, out Key stored[ITEMS]) {
    FOR_EACH_ITEM(i) stored[i] = Key(0u);
    ON_KEY_SIDE(side, from, FOR_EACH_HELD(i, tile) stored[i] = load_stored_key(from, stored_index(first + min(position_of(tile, i), size - 1u))))
    renew(tile);
}

// Turns fetched keys into ordered ones, and those past the end into fillers.
void hold_keys(Tile tile, inout Key keys[ITEMS]) {
    if (NEEDS_TRANSFORM) {
        FOR_EACH_ITEM(i) keys[i] = to_held(keys[i], position_of(tile, i));
    }
    if (tile.size != tile.rounds * uint(GROUP_SIZE)) {
        uint room = tile.size - 1u - tile.first_position;
        FOR_EACH_ITEM(i) keys[i] |= sign_mask(room - i * tile.stride);
    }
}

void load_keys(inout Tile tile, uint side, uint first, out Key keys[ITEMS]) {
    fetch_keys(tile, side, first, tile.size, keys);
    hold_keys(tile, keys);
}

void restore_stored_keys(uint tile_first, inout Key keys[ITEMS]) {
    if (NEEDS_TRANSFORM) {
        FOR_EACH_ITEM(i) keys[i] = to_written(keys[i], tile_first);
    }
}

// Moves one word of each element to its slot in tile_memory. The whole group calls this, and all that follows.
void stage_words(Tile tile, uint slots[ITEMS], uint words[ITEMS]) {
    barrier(); // The memory's last use is over.
    FOR_EACH_HELD(i, tile) tile_memory[padded(slots[i])] = words[i];
    barrier(); // Every slot is filled before any is read.
}

// The same as padded(position_of(tile, item)), in a form that costs nothing for each item.
uint staged_index(Tile tile, uint item) {
    return padded(tile.first_position) + item * padded(tile.stride);
}

uint staged_word(Tile tile, uint item) {
    return tile_memory[staged_index(tile, item)];
}

// The staged word before an item's own. The tile's first element gets its own.
uint staged_before(Tile tile, uint item) {
    uint own = staged_index(tile, item);
    uint back = 1u + pad_before(tile.first_position);
    return tile_memory[(item == 0u ? max(own, back) : own) - back];
}

// Afterwards each item is the word whose slot is the item's position. The words also stay staged.
void exchange_words(Tile tile, uint slots[ITEMS], inout uint words[ITEMS]) {
    stage_words(tile, slots, words);
    FOR_EACH_HELD(i, tile) words[i] = staged_word(tile, i);
}

void exchange_keys(Tile tile, uint slots[ITEMS], inout Key keys[ITEMS]) {
#if KEY_WORDS == 1
    exchange_words(tile, slots, keys);
#else
    uint low[ITEMS];
    uint high[ITEMS];
    FOR_EACH_ITEM(i) {
        low[i] = keys[i].x;
        high[i] = keys[i].y;
    }
    exchange_words(tile, slots, low);
    exchange_words(tile, slots, high);
    FOR_EACH_ITEM(i) keys[i] = uvec2(low[i], high[i]);
#endif
}
