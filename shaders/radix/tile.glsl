// A tile of elements in registers, and the shared memory through which they change places.
//
// Each row holds a consecutive stretch of the tile, lane by lane and then round by round:
//     row 0: round 0 [lane 0 .. width) round 1 [...] ...   row 1: round 0 [...] ...
// Positions past the tile's end hold fillers of all ones, so that no step needs a bounds check. Real keys may be
// all ones too: a stable sort leaves the fillers behind them, and only their positions tell them apart.
//
// tile_memory is, in turn:
//     counters   [COUNTER_ROWS][RADIX], two 16-bit counts a word     while ranking
//     one word of each element, in sorted order                      while exchanging
#include "include/elements.glsl"
#include "include/seat.glsl"

const uint TILE_SIZE = uint(GROUP_SIZE) * uint(ITEMS);

#if RANKING == RANKING_BARRIERS
const uint COUNTER_ROWS = MAX_ROWS;
#else
const uint COUNTER_ROWS = MAX_ROWS / 2u;
#endif

shared uint tile_memory[TILE_SIZE > COUNTER_ROWS * RADIX ? TILE_SIZE : COUNTER_ROWS * RADIX];

uint tile_length;
uint tile_rounds;
uint first_position;

Key keys[ITEMS];
// Where each element goes in the sorted tile.
uint slots[ITEMS];

// A kernel that sorts short tiles leaves rounds out, this many at a time.
#ifndef ROUND_STEP
#define ROUND_STEP uint(ITEMS)
#endif

#define FOR_EACH_ITEM(i) for (uint i = 0u; i < uint(ITEMS); ++i)
#define FOR_EACH_HELD(i)                                                                                       \
    for (uint step_begin = 0u; step_begin < uint(ITEMS); step_begin += ROUND_STEP)                             \
        if (step_begin == 0u || step_begin < tile_rounds)                                                      \
            for (uint i = step_begin; i < step_begin + ROUND_STEP; ++i)

void lay_out_tile(uint size) {
    tile_length = size;
    tile_rounds = uint(ITEMS);
    if (ROUND_STEP != uint(ITEMS)) tile_rounds = divide_up(size, ROUND_STEP * uint(GROUP_SIZE)) * ROUND_STEP;
    first_position = seat.row * seat.width * tile_rounds + seat.lane;
}

uint position_of(uint item) {
    return first_position + item * seat.width;
}

void renew_positions() {
    first_position = renewed(first_position);
}

// What to load for an item: a filler repeats the last element's load.
uint real_position_of(uint item) {
    return min(position_of(item), tile_length - 1u);
}

// Starts the loads of a tile of `size` elements, with the layout of the current one. Nothing waits for them yet.
void fetch_keys(uint side, uint first, uint size, out Key stored[ITEMS]) {
    FOR_EACH_ITEM(i) stored[i] = Key(0u);
    ON_KEY_SIDE(side, from, FOR_EACH_HELD(i) stored[i] = load_stored_key(from, first + min(position_of(i), size - 1u)))
    renew_positions();
}

void hold_keys(Key stored[ITEMS]) {
    keys = stored;
    if (keys_need_transform()) {
        FOR_EACH_ITEM(i) keys[i] = to_ordered(keys[i]);
    }
    if (tile_length != tile_rounds * uint(GROUP_SIZE)) {
        uint room = tile_length - 1u - first_position;
        FOR_EACH_ITEM(i) keys[i] |= sign_mask(room - i * seat.width);
    }
}

void load_tile_keys(uint side, uint first) {
    Key stored[ITEMS];
    fetch_keys(side, first, tile_length, stored);
    hold_keys(stored);
}

void restore_stored_keys() {
    if (keys_need_transform()) {
        FOR_EACH_ITEM(i) keys[i] = to_stored(keys[i]);
    }
}

// Moves one word of each element to its slot. `word` names item i's word. The sorted words stay in tile_memory.
// First barrier: the memory's last use is over. Second: every slot is filled before any is read.
#define STAGE(i, word)                                                                                         \
    barrier();                                                                                                 \
    FOR_EACH_HELD(i) tile_memory[slots[i]] = (word);                                                           \
    barrier()

#define EXCHANGE(i, word)                                                                                      \
    STAGE(i, word);                                                                                            \
    FOR_EACH_HELD(i) word = tile_memory[position_of(i)]

// The staged word before an item's own. The tile's first element gets its own.
uint staged_before(uint item) {
    return tile_memory[item == 0u ? max(first_position, 1u) - 1u : position_of(item) - 1u];
}

void exchange_keys() {
#if KEY_WORDS == 1
    EXCHANGE(i, keys[i]);
#else
    EXCHANGE(i, keys[i].x);
    EXCHANGE(i, keys[i].y);
#endif
}
