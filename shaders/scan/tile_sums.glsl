// The look-back of the single-pass scan. Unlike a decoupled look-back it has no inclusive prefixes: a group's threads
// read the sums of all earlier tiles at once. GL promises no forward progress between groups, so after p_spin_limit
// tries a group adds up a missing tile itself. The whole group calls the last two functions.
//
// Inputs: TILE_SUMS, self-clearing counters. Word 0 counts the groups that are done. From word 2 on, each tile has two
//     words, for the low and the high half of its sum: [unused:15][published:1][half of the sum:16].
#include "include/thread.glsl"
#include "scan/words.glsl"

layout(std430, binding = BINDING_TILE_SUMS) coherent buffer TileSumBlock { uint tile_sum_words[]; };
#define GROUPS_DONE AT(tile_sum_words, p_base_tile_sums)
#define SUM_HALF(index) AT(tile_sum_words, p_base_tile_sums + 2u + (index))
const uint PUBLISHED = 0x10000u;

shared uint earlier_sum;
// This is 1 + the number of a tile that has not published, or 0 if all have.
shared uint missing_tile;
shared bool is_last_group;

// The first to publish a half wins, and is right even in place: a tile's own group overwrites none of its words
// before both halves are published.
void publish_sum(uint tile, uint sum) {
    atomicCompSwap(SUM_HALF(2u * tile), 0u, PUBLISHED | (sum & 0xFFFFu));
    atomicCompSwap(SUM_HALF(2u * tile + 1u), 0u, PUBLISHED | sum >> 16);
}

// A barrier lies between this and `sum_of_earlier_tiles`.
void clear_earlier_sum(Thread thread) {
    if (thread.index == 0u) earlier_sum = missing_tile = 0u;
}

void add_to_earlier_sum(Thread thread, uint value) {
    uint subgroup_total = subgroup_sum(value);
    if (thread.lane == 0u) atomicAdd(earlier_sum, subgroup_total);
}

void add_published_sums(Thread thread, uint tiles, uint spins_left) {
    uint sum = 0u;
    for (uint tile = thread.index; tile < tiles; tile += uint(GROUP_SIZE)) {
        uvec2 halves;
        do halves = uvec2(SUM_HALF(2u * tile), SUM_HALF(2u * tile + 1u));
        while ((halves.x & halves.y) < PUBLISHED && (spins_left -= min(spins_left, 1u)) != 0u);
        if ((halves.x & halves.y) < PUBLISHED) atomicMax(missing_tile, tile + 1u);
        sum += (halves.x & 0xFFFFu) + (halves.y << 16);
    }
    add_to_earlier_sum(thread, sum);
}

void publish_for_owner(Thread thread, uint tile, uint end) {
    barrier(); // Everyone has read which tile is missing.
    clear_earlier_sum(thread);
    uint sum = 0u;
    for (uint at = tile * TILE_SIZE + thread.index; at < min((tile + 1u) * TILE_SIZE, end); at += uint(GROUP_SIZE)) sum += SOURCE(at);
    barrier(); // The sum is clear before anyone adds.
    add_to_earlier_sum(thread, sum);
    barrier(); // The tile is read and added up before its sum is published.
    if (thread.index == 0u) publish_sum(tile, earlier_sum);
    clear_earlier_sum(thread);
    memoryBarrierBuffer();
    barrier(); // The sum is published, and earlier_sum is clear, before the next try.
}

uint sum_of_earlier_tiles(Thread thread, uint tiles, uint end) {
    // Each turn but the last publishes one more tile.
    for (uint turn = 0u; turn <= tiles; ++turn) {
        add_published_sums(thread, tiles, turn == 0u ? p_spin_limit : 0u);
        barrier(); // Every sum is added or reported missing, and the group's own is published before it stores.
        uint missing = missing_tile;
        if (missing == 0u) break;
        publish_for_owner(thread, missing - 1u, end);
    }
    if (thread.index == 0u) is_last_group = atomicAdd(GROUPS_DONE, 1u) + 1u == gl_NumWorkGroups.x;
    return earlier_sum;
}

void clear_sums_if_last(Thread thread) {
    barrier(); // The whole group learns whether it is the last.
    if (!is_last_group) return;
    for (uint at = thread.index; at < 2u * gl_NumWorkGroups.x; at += uint(GROUP_SIZE)) SUM_HALF(at) = 0u;
    if (thread.index == 0u) GROUPS_DONE = 0u;
}
