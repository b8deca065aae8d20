// Finds the runs in a single pass. Each group marks the heads in one tile, publishes their number, and adds those of the
// earlier tiles. Each subgroup takes a consecutive part of the tile, striped over the lanes, so that its stores coalesce.
//
// Inputs:  those of keys.glsl and scan/tile_sums.glsl
// Outputs: those of output.glsl
// Shared:  that of scan/tile_sums.glsl
#include "ops/runs/output.glsl"
#include "scan/tile_sums.glsl"

#if ITEMS > 32
#error "A mask is one word."
#endif

uint term_at(uint at) {
    uint position = p_window_first + at;
    return uint(position == 0u || keys_differ(key_at(position), key_at(position - 1u)));
}

// This kernel is bound by its instructions. So a plain tile, which lies inside the array and whose keys need no
// transform, has code of its own: callers pass a constant for `is_plain`. Other tiles clamp their positions, and the
// last key repeats past the end, so that no head lies there.
uint mask_of_heads(bool is_plain, Thread thread, uint first, uint count, out Key keys[ITEMS]) {
    uint last = max(count, 1u) - 1u;
    uint mask = uint(first == 0u && count != 0u);
    FOR_EACH_ITEM(i) keys[i] = key_at(is_plain ? first + i * thread.width : min(first + i * thread.width, last));
    FOR_EACH_ITEM(i) {
        uint position = first + i * thread.width;
        Key previous = key_at(is_plain ? position - 1u : min(max(position, 1u) - 1u, last));
        if (is_plain ? bits_differ(keys[i], previous) : keys_differ(keys[i], previous)) mask |= 1u << i;
    }
    return mask;
}

// `run` is the number of the first run that begins in the subgroup's part.
void write_runs(Thread thread, uint first, uint mask, Key keys[ITEMS], uint run) {
    FOR_EACH_ITEM(i) {
        bool is_head = (mask & 1u << i) != 0u;
        uvec2 heads = subgroup_ballot(is_head);
        if (is_head) write_run(run + count_lanes(heads & subgroup_lanes_below()), first + i * thread.width, keys[i]);
        run += count_lanes(heads);
    }
}

void main() {
    Thread thread;
    if (!this_thread(thread)) return;
    uint count = element_count();
    uint carried = sum_of_earlier_windows();

    uint tile_begin = group_index() * TILE_SIZE;
    uint first = tile_begin + thread.subgroup * thread.width * uint(ITEMS) + thread.lane;
    Key keys[ITEMS];
    uint mask;
    if (tile_begin == 0u || tile_begin + TILE_SIZE > count || keys_need_transform())
        mask = mask_of_heads(false, thread, first, count, keys);
    else mask = mask_of_heads(true, thread, first, count, keys);

    uint tile_heads;
    uint before_subgroup = publish_own_tile(thread, uint(bitCount(mask)), tile_heads);
    uint earlier = carried + sum_of_earlier_tiles(thread, count - min(p_window_first, count));
    write_runs(thread, first, mask, keys, earlier + before_subgroup);

    if (ends_window(thread)) {
        SUMS(p_window) = earlier + tile_heads;
        if (tile_begin + TILE_SIZE >= p_count) write_run_count(earlier + tile_heads, count);
    }
    clear_sums_if_last(thread);
}
