// Moves a tile's elements between threads through shared memory, one word at a time, like CUB's BlockExchange.
// The whole group calls these functions. The digit counters use the same memory, so tile_memory holds in turn:
//
//     while ranking       COUNTER_SETS x RADIX counter words (counters.glsl)
//     while exchanging    one word of each element, in sorted order
//
// Inputs: optionally PADS_EXCHANGE, which needs FIXED_WIDTH.
#include "block/tile.glsl"

#if MIN_WIDTH == 0
#define SUBGROUPS_PER_WORD 1u
#else
#define SUBGROUPS_PER_WORD 2u
#endif
const uint COUNTER_SETS = MAX_SUBGROUPS / SUBGROUPS_PER_WORD;
#define COUNTER_WORDS (COUNTER_SETS * RADIX)

// Evenly stepped keys, such as sorted ones, send a subgroup's lanes to slots that lie a multiple of 32 apart, and so
// in one bank. Padding leaves a word free after every MIN_WIDTH slots.
#ifndef PADS_EXCHANGE
#define PADS_EXCHANGE 0
#endif
#if PADS_EXCHANGE
#define padded(slot) ((slot) + (slot) / uint(MIN_WIDTH))
#define pad_before(slot) uint((slot) % uint(MIN_WIDTH) == 0u)
#else
#define padded(slot) (slot)
#define pad_before(slot) 0u
#endif

shared uint tile_memory[padded(TILE_SIZE) > COUNTER_WORDS ? padded(TILE_SIZE) : COUNTER_WORDS];

// Writes one word of each element to its slot in tile_memory.
void write_exchange(Tile tile, uint slots[ITEMS], uint words[ITEMS]) {
    barrier(); // The memory's last use is over.
    FOR_EACH_ROUND(i, tile) tile_memory[padded(slots[i])] = words[i];
    barrier(); // Every slot is filled before any is read.
}

// This equals padded(position_of(tile, item)), but costs no arithmetic for each item.
uint exchange_index(Tile tile, uint item) {
    return padded(tile.first_position) + item * padded(tile.stride);
}

uint read_exchange(Tile tile, uint item) {
    return tile_memory[exchange_index(tile, item)];
}

// Returns the word in the slot before the item's position. The tile's first element gets its own word.
uint read_exchange_before(Tile tile, uint item) {
    uint own = exchange_index(tile, item);
    uint back = 1u + pad_before(tile.first_position);
    return tile_memory[(item == 0u ? max(own, back) : own) - back];
}

// Afterwards each item is the word whose slot is the item's position. The words also stay in tile_memory.
void exchange_words(Tile tile, uint slots[ITEMS], inout uint words[ITEMS]) {
    write_exchange(tile, slots, words);
    FOR_EACH_ROUND(i, tile) words[i] = read_exchange(tile, i);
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
