// Loads a tile of keys into registers, in CUB's warp-striped arrangement. Each subgroup has a consecutive part of the
// tile, and a round is the item of one index in all its lanes:
//
//     | subgroup 0: round 0, lanes 0 .. width-1 | round 1 | ... | subgroup 1: round 0 | round 1 | ... |
//
// Positions past the end of a short tile hold padding keys of all ones, so that ranking needs no bounds check. Real
// keys may be all ones too: a stable sort leaves the padding behind them.
// Inputs, all optional: CUSTOM_KEY_FORM, and ROUND_STEP with ROLLED_ROUNDS.
#include "include/double_buffer.glsl"
#include "include/thread.glsl"

const uint TILE_SIZE = uint(GROUP_SIZE) * uint(ITEMS);

// With CUSTOM_KEY_FORM, the kernel defines where a key is stored, how the tile holds it, and what is written for it.
#ifdef CUSTOM_KEY_FORM
uint stored_index(uint index);
Key to_tile_key(Key stored, uint position);
Key to_output_key(Key key, uint tile_first);
#define NEEDS_TRANSFORM true
#else
#define stored_index(index) (index)
#define to_tile_key(stored, position) to_ordered(stored)
#define to_output_key(key, tile_first) to_stored(key)
#define NEEDS_TRANSFORM keys_need_transform()
#endif

// A thread's item i is at position first_position + i * stride in the tile.
struct Tile {
    uint size;
    uint rounds; // The number of items in use.
    uint first_position;
    uint stride;
};

// With ROUND_STEP, a short tile leaves out its unused rounds, that many at a time.
#ifdef ROUND_STEP
// Mesa unrolls the inner loop only if it counts from 0.
#if ROLLED_ROUNDS
#define FOR_EACH_IN_STEP(i) for (uint i = step_begin; i < step_begin + ROUND_STEP; ++i)
#else
#define FOR_EACH_IN_STEP(i) for (uint in_step = 0u, i = step_begin; in_step < ROUND_STEP; ++in_step, ++i)
#endif
#define FOR_EACH_ROUND(i, tile)                                                                                \
    for (uint step_begin = 0u; step_begin < uint(ITEMS); step_begin += ROUND_STEP)                             \
        if (step_begin == 0u || step_begin < tile.rounds)                                                      \
            FOR_EACH_IN_STEP(i)
#else
#define ROUND_STEP uint(ITEMS)
#define FOR_EACH_ROUND(i, tile) FOR_EACH_ITEM(i)
#endif

Tile lay_out_tile(Thread thread, uint size) {
    uint rounds = uint(ITEMS);
    if (ROUND_STEP != uint(ITEMS)) rounds = divide_up(size, ROUND_STEP * uint(GROUP_SIZE)) * ROUND_STEP;
    return Tile(size, rounds, thread.subgroup * thread.width * rounds + thread.lane, thread.width);
}

uint position_of(Tile tile, uint item) {
    return tile.first_position + item * tile.stride;
}

// Returns the position to load for an item. A padding item loads the tile's last element again.
uint real_position_of(Tile tile, uint item) {
    return min(position_of(tile, item), tile.size - 1u);
}

// Frees the registers that hold addresses derived from the positions. It changes no value.
void make_opaque(inout Tile tile) {
    tile.first_position = opaque(tile.first_position);
}

// Starts the loads of `size` elements, laid out like the tile. Nothing waits for them yet.
void fetch_keys(inout Tile tile, uint selector, uint first, uint size, out Key stored[ITEMS]) {
    FOR_EACH_ITEM(i) stored[i] = Key(0u);
    WITH_KEY_BUFFER(selector, from, FOR_EACH_ROUND(i, tile) stored[i] = load_stored_key(from, stored_index(first + min(position_of(tile, i), size - 1u))))
    make_opaque(tile);
}

// Turns fetched keys into ordered ones, and those past the end into padding.
void transform_and_pad(Tile tile, inout Key keys[ITEMS]) {
    if (NEEDS_TRANSFORM) {
        FOR_EACH_ITEM(i) keys[i] = to_tile_key(keys[i], position_of(tile, i));
    }
    if (tile.size != tile.rounds * uint(GROUP_SIZE)) {
        uint room = tile.size - 1u - tile.first_position;
        FOR_EACH_ITEM(i) keys[i] |= sign_mask(room - i * tile.stride);
    }
}

void load_keys(inout Tile tile, uint selector, uint first, out Key keys[ITEMS]) {
    fetch_keys(tile, selector, first, tile.size, keys);
    transform_and_pad(tile, keys);
}

void restore_stored_keys(uint tile_first, inout Key keys[ITEMS]) {
    if (NEEDS_TRANSFORM) {
        FOR_EACH_ITEM(i) keys[i] = to_output_key(keys[i], tile_first);
    }
}
