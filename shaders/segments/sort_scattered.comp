// Sorts short segments that lie anywhere. A group lines p_group_segments of them up end to end, and in each turn
// takes those that begin in the next p_span places of that line.
//
// Inputs:  those of bounds.glsl, p_generates_values, and the source of double_buffer.glsl
// Outputs: its target
// Shared:  the line, and what rank_short.glsl needs
#include "block/group_scan.glsl"
#include "segments/bounds.glsl"
#include "segments/rank_short.glsl"

// For each thread's segment, its first element and its first place. The last word is the length of the line.
shared uint first_elements[GROUP_SIZE];
shared uint first_places[GROUP_SIZE + 1];

void line_up(Thread thread, uint count) {
    uint segment = group_index() * p_group_segments + thread.index;
    uvec2 bounds = uvec2(0u);
    if (thread.index < p_group_segments && segment < segment_count()) bounds = segment_bounds(segment, count);
    uint size = bounds.y - bounds.x <= SHORT_SEGMENT ? bounds.y - bounds.x : 0u;
    uint place = group_exclusive_sum(thread, size);
    first_elements[thread.index] = bounds.x;
    first_places[thread.index] = place;
    if (is_last_thread(thread)) first_places[GROUP_SIZE] = place + size;
    barrier(); // The line is whole before anyone searches it.
}

// Returns the last segment that begins at or before the place, which passes over empty ones.
uint segment_at(uint place) {
    uint found = 0u;
    for (uint stride = uint(GROUP_SIZE) / 2u; stride != 0u; stride /= 2u)
        if (first_places[found + stride] <= place) found += stride;
    return found;
}

void sort_turn(uint thread, uint turn_begin, uint line_end) {
    uint segments[ITEMS];
    uint elements[ITEMS];
    FOR_EACH_ITEM(i) {
        uint place = min(turn_begin + i * uint(GROUP_SIZE) + thread, line_end - 1u);
        segments[i] = segment_at(place);
        elements[i] = first_elements[segments[i]] + place - first_places[segments[i]];
    }
    Key keys[ITEMS];
    WITH_KEY_BUFFER(SOURCE, from, FOR_EACH_ITEM(i) keys[i] = load_stored_key(from, elements[i]))
#if HAS_VALUES
    uint values[ITEMS] = elements;
    if (p_generates_values == 0u) FOR_EACH_ITEM(i) values[i] = load_value(SOURCE, elements[i]);
#endif
    uint bounds[ITEMS];
    FOR_EACH_ITEM(i) {
        // It wraps round for a segment of the turn before.
        uint begin = first_places[segments[i]] - turn_begin;
        uint end = first_places[segments[i] + 1u] - turn_begin;
        bounds[i] = (end * 0x10000u + begin) * uint(begin < p_span);
    }
    uint slots[ITEMS];
    rank_segments(thread, keys, bounds, slots);

    FOR_EACH_ITEM(i) {
        if (moves(thread, i, bounds[i])) {
            uint target = elements[i] + final_slot(thread, i, bounds[i], slots[i]) - (i * uint(GROUP_SIZE) + thread);
            WITH_KEY_BUFFER(TARGET, to, store_stored_key(to, target, keys[i]))
#if HAS_VALUES
            store_value(TARGET, target, values[i]);
#endif
        }
    }
    groupMemoryBarrier(); // The next turn loads some of these elements again, though it makes no use of them.
    barrier(); // The exchanged keys are read before the next turn replaces them.
}

void main() {
    Thread thread;
    this_thread(thread);
    line_up(thread, element_count());
    uint line_end = first_places[GROUP_SIZE];
    if (line_end == 0u) return;
    uint turn_begin = 0u;
    do sort_turn(thread.index, turn_begin, line_end);
    while ((turn_begin += p_span) < line_end);
}
