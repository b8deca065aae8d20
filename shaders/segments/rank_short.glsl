// Ranks the elements of segments of up to SHORT_SEGMENT. An element's rank is the number of those that go before it.
// Inputs: MERGES_RUNS, for longer segments. Only runs of 32 are then ranked so, and merged in pairs by binary search.
// Shared: `exchanged_keys` holds the compared bits of the group's keys, in the order of their segments.
#include "include/double_buffer.glsl"
#include "include/group.glsl"

const uint CAPACITY = uint(GROUP_SIZE) * uint(ITEMS); // p_span + SHORT_SEGMENT
const uint COUNTED_RUN = MERGES_RUNS != 0 ? 32u : SHORT_SEGMENT;

shared Key exchanged_keys[CAPACITY];
shared uint longest_segment;

// Ties keep the order of their slots.
bool goes_before(uint other, Key key, uint own) {
    Key other_key = exchanged_keys[other];
    return any(bvec2(key_less(other_key, key), all(bvec2(other_key == key, other < own))));
}

// Returns the element's slot once its run is sorted.
uint rank_in_run(uint own, uint begin, uint end) {
    Key key = exchanged_keys[own];
    if (MERGES_RUNS != 0) {
        begin += (own - begin) & ~(COUNTED_RUN - 1u);
        end = min(end, begin + COUNTED_RUN);
    }
    uint other = begin;
    uint slot = begin;
    // Four loads at a time hide each other's latency.
    for (; other + 4u <= end; other += 4u)
        for (uint i = 0u; i < 4u; ++i) slot += uint(goes_before(other + i, key, own));
    for (; other < end; ++other) slot += uint(goes_before(other, key, own));
    return slot;
}

// Returns the element's slot once its sorted run is merged with the neighbouring one.
uint rank_in_pair(uint own, Key key, uint begin, uint end, uint run) {
    uint first = begin + (((own - begin) & ~(run - 1u)) ^ run);
    uint past = min(first + run, end);
    uint next = first;
    for (uint stride = run; stride != 0u; stride /= 2u) {
        uint other = next + stride - 1u;
        next += stride * uint(all(bvec2(goes_before(min(other, end - 1u), key, own), other < past)));
    }
    return own - ((own - begin) & run) + next - first;
}

// Item i of a thread lies in slot `i * GROUP_SIZE + thread`. `segments` holds [end:16][begin:16] of its segment's
// slots, or 0 if it is not to move.
bool moves(uint thread, uint i, uint segment) {
    return i * uint(GROUP_SIZE) + thread < segment >> 16;
}

// Fills the exchange buffer, and with MERGES_RUNS finds every item's slot. The whole group calls it.
void rank_segments(uint thread, Key stored[ITEMS], uint segments[ITEMS], out uint slots[ITEMS]) {
    FOR_EACH_ITEM(i) exchanged_keys[i * uint(GROUP_SIZE) + thread] = to_ordered(stored[i]) & compared_bits();
    if (MERGES_RUNS != 0 && thread == 0u) longest_segment = 0u;
    groupMemoryBarrier(); // The callers' values stay in registers, and `barrier` alone does not order their loads.
    barrier(); // Every element is loaded before any is compared or overwritten.
    FOR_EACH_ITEM(i) slots[i] = 0u;
#if MERGES_RUNS
    uint longest = 0u;
    FOR_EACH_ITEM(i) longest = max(longest, (segments[i] >> 16) - (segments[i] & 0xFFFFu));
    if (longest > COUNTED_RUN) atomicMax(longest_segment, longest);
    FOR_EACH_ITEM(i) if (moves(thread, i, segments[i]))
        slots[i] = rank_in_run(i * uint(GROUP_SIZE) + thread, segments[i] & 0xFFFFu, segments[i] >> 16);
    barrier(); // Every rank is found before the keys move, and the longest segment is known.

    longest = longest_segment;
    for (uint run = COUNTED_RUN; run < longest; run *= 2u) {
        FOR_EACH_ITEM(i) if (moves(thread, i, segments[i])) exchanged_keys[slots[i]] = to_ordered(stored[i]) & compared_bits();
        barrier(); // The runs are sorted before anyone searches them.
        FOR_EACH_ITEM(i) if (moves(thread, i, segments[i]))
            slots[i] = rank_in_pair(slots[i], exchanged_keys[slots[i]], segments[i] & 0xFFFFu, segments[i] >> 16, run);
        barrier(); // Every search is over before the keys move again.
    }
#endif
}

// Without merges an item is ranked only now, so that the ranking of the next overlaps its stores.
uint final_slot(uint thread, uint i, uint segment, uint merged_slot) {
    return MERGES_RUNS != 0 ? merged_slot : rank_in_run(i * uint(GROUP_SIZE) + thread, segment & 0xFFFFu, segment >> 16);
}
