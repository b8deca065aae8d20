// The look-back of a single-pass scan. Unlike a decoupled look-back it has no inclusive prefixes: a group's threads
// read the sums of all earlier tiles at once. GL promises no forward progress between groups, so after p_spin_limit
// tries a group adds up a missing tile itself. The whole group calls the last three functions, in their order.
//
// Inputs: TILE_SUMS, self-clearing counters. Word 0 counts the groups that are done. From word 2 on, each tile has two
//     words, for the low and the high half of its sum: [unused:15][published:1][half of the sum:16].
//     A long array takes several dispatches: this is number p_window, and begins at element p_window_first. SUMS has
//     the total up to the end of each, which the thread that `ends_window` writes.
// Shared: that of the group scan, and three words
#include "block/group_scan.glsl"
#include "scan/words.glsl"

layout(std430, binding = BINDING_TILE_SUMS) coherent buffer TileSumBlock { uint tile_sum_words[]; };
#define GROUPS_DONE AT(tile_sum_words, p_base_tile_sums)
#define SUM_HALF(index) AT(tile_sum_words, p_base_tile_sums + 2u + (index))
const uint PUBLISHED = 0x10000u;

shared uint earlier_sum;
// This is 1 + the number of a tile that has not published, or 0 if all have.
shared uint missing_tile;
shared bool is_last_group;

// The kernel defines this: what the element at a position of the window adds to the sum.
uint term_at(uint at);

uint own_tile() {
    return group_index() - p_first_group;
}

bool ends_window(Thread thread) {
    return is_last_thread(thread) && own_tile() == gl_NumWorkGroups.x - 1u;
}

uint sum_of_earlier_windows() {
    return p_window != 0u ? SUMS(p_window - 1u) : 0u;
}

// The first to publish a half wins, and is right even in place: a tile's own group overwrites none of its words
// before both halves are published.
void publish_sum(uint tile, uint sum) {
    atomicCompSwap(SUM_HALF(2u * tile), 0u, PUBLISHED | (sum & 0xFFFFu));
    atomicCompSwap(SUM_HALF(2u * tile + 1u), 0u, PUBLISHED | sum >> 16);
}

void clear_earlier_sum(Thread thread) {
    if (thread.index == 0u) earlier_sum = missing_tile = 0u;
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
    // This takes no subgroup sum, since lanes need not converge again after they have spun.
    atomicAdd(earlier_sum, sum);
}

void publish_for_owner(Thread thread, uint tile, uint end) {
    barrier(); // Everyone has read which tile is missing.
    clear_earlier_sum(thread);
    uint sum = 0u;
    for (uint at = tile * TILE_SIZE + thread.index; at < min((tile + 1u) * TILE_SIZE, end); at += uint(GROUP_SIZE)) sum += term_at(at);
    barrier(); // The sum is clear before anyone adds.
    atomicAdd(earlier_sum, sum);
    barrier(); // The tile is read and added up before its sum is published.
    if (thread.index == 0u) publish_sum(tile, earlier_sum);
    clear_earlier_sum(thread);
    memoryBarrierBuffer();
    barrier(); // The sum is published, and earlier_sum is clear, before the next try.
}

// Publishes the sum over all threads, which the last thread also gets in `tile_sum`. Returns the sum over the subgroups
// before this one.
uint publish_own_tile(Thread thread, uint own_sum, out uint tile_sum) {
    // The group scan's barrier lies between this and the look-back.
    clear_earlier_sum(thread);
    uint before = group_exclusive_sum(thread, own_sum);
    tile_sum = before + own_sum;
    if (is_last_thread(thread)) publish_sum(own_tile(), tile_sum);
    return subgroup_sum(thread.lane == 0u ? before : 0u);
}

// The elements end at position `end` of the window.
uint sum_of_earlier_tiles(Thread thread, uint end) {
    // The group's own sum must arrive before the group overwrites its tile, and before the last group clears the sums.
    if (is_last_thread(thread)) memoryBarrierBuffer();
    uint tiles = min(own_tile(), divide_up(end, TILE_SIZE));
    // Each turn but the last publishes one more tile.
    for (uint turn = 0u; turn <= tiles; ++turn) {
        add_published_sums(thread, tiles, turn == 0u ? p_spin_limit : 0u);
        barrier(); // Every sum is added or reported missing, and the group's own is published before it goes on.
        uint missing = missing_tile;
        if (missing == 0u) break;
        publish_for_owner(thread, missing - 1u, end);
    }
    if (thread.index == 0u) is_last_group = atomicAdd(GROUPS_DONE, 1u) + 1u == gl_NumWorkGroups.x;
    return earlier_sum;
}

// The last group to finish its look-back leaves the counters zero for the next dispatch.
void clear_sums_if_last(Thread thread) {
    barrier(); // The whole group learns whether it is the last.
    if (!is_last_group) return;
    for (uint at = thread.index; at < 2u * gl_NumWorkGroups.x; at += uint(GROUP_SIZE)) SUM_HALF(at) = 0u;
    if (thread.index == 0u) GROUPS_DONE = 0u;
}
