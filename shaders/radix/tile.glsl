// A tile of elements in registers, and the shared memory through which they change places.
//
// Each row holds a consecutive stretch of the tile, lane by lane and then round by round:
//     row 0: round 0 [lane 0 .. width) round 1 [...] ...   row 1: round 0 [...] ...
// Past the tile's end an invocation holds nothing, so no key value has to serve as padding.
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
uint items_held;

Key keys[ITEMS];
// Where each element goes in the sorted tile.
uint slots[ITEMS];

#define FOR_EACH_ITEM(i) for (uint i = 0u; i < uint(ITEMS); ++i)
#define FOR_EACH_HELD(i) FOR_EACH_ITEM(i) if (i < items_held)

void lay_out_tile(uint size, uint rounds) {
    tile_length = size;
    tile_rounds = rounds;
    first_position = seat.row * seat.width * rounds + seat.lane;
    items_held = min(divide_up(size - min(first_position, size), seat.width), rounds);
}

uint position_of(uint item) {
    return first_position + item * seat.width;
}

void load_tile_keys(uint side, uint first) {
    FOR_EACH_ITEM(i) keys[i] = Key(0u);
    FOR_EACH_HELD(i) keys[i] = load_stored_key(side, first + position_of(i));
    // Apart from the loads, so that they are all in flight together.
    FOR_EACH_ITEM(i) keys[i] = to_ordered(keys[i]);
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

void exchange_keys() {
#if KEY_WORDS == 1
    EXCHANGE(i, keys[i]);
#else
    EXCHANGE(i, keys[i].x);
    EXCHANGE(i, keys[i].y);
#endif
}
