// One pass of a radix select, from the top digit down. It counts a digit of the elements in the current range. The last
// group to finish narrows the range to the bin that holds the last wanted element.
//
// Inputs:  the digit has p_digit_bits from p_digit_shift up, of the key or with p_of_position of the position.
//          With p_is_first the range is everything. GLOBAL_COUNTS, self-clearing: BINS totals, then the groups done.
// Outputs: BOUNDS, the least and the greatest element of the range, and BELOW, the number of elements below it
//          IS_NARROW_ENOUGH, once up to MOST_UNWANTED unwanted ones lie in it. Later passes then do nothing.
//          COLLECTED, cleared for collect.comp
// Shared:  `counts` holds the group's histogram, and then in the last group the totals.
#include "block/group_scan.glsl"
#include "radix_select/blocks.glsl"

// This view of GLOBAL_COUNTS is coherent, since the last group reads what the others have added.
layout(std430, binding = BINDING_GLOBAL_COUNTS) coherent buffer TotalsBlock { uint total_words[]; };
#define TOTALS(index) AT(total_words, p_base_global_counts + (index))
const uint TOTALS_GROUPS_DONE = BINS;
const uint OWN_BINS = BINS / SCAN_THREADS;

shared uint counts[BINS];
shared bool is_last_group;
// The range as this pass found it, and the number of elements below it.
shared Element range_low;
shared Element range_high;
shared uint range_below;

void load_range() {
    range_low = LEAST;
    range_high = Element(low_key_bits(p_end_bit - p_begin_bit), GREATEST.position);
    range_below = 0u;
    if (p_is_first != 0u) return;
    range_low = ELEMENT_FROM(BOUNDS, 0u);
    range_high = ELEMENT_FROM(BOUNDS, 1u);
    range_below = BELOW(0u);
}

void visit(Element element) {
    if (p_is_first == 0u && (element_less(element, range_low) || element_less(range_high, element))) return;
    uint bin = p_of_position != 0u ? element.position >> p_digit_shift : low_word(shift_down(element.key, p_digit_shift));
    atomicAdd(counts[bin & low_bits(p_digit_bits)], 1u);
}

void narrow_to(uint bin, uint below, uint size) {
    Element low = range_low;
    Element high = range_high;
    if (p_of_position != 0u) {
        low.position |= bin << p_digit_shift;
        high.position = low.position | low_bits(p_digit_shift);
    } else {
        low.key |= shift_up(bin, p_digit_shift);
        high.key = low.key | low_key_bits(p_digit_shift);
    }
    ELEMENT_INTO(BOUNDS, 0u, low);
    ELEMENT_INTO(BOUNDS, 1u, high);
    BELOW(0u) = below;
    IS_NARROW_ENOUGH(0u) = uint(below + size <= wanted_count() + MOST_UNWANTED);
    COLLECTED(0u) = 0u;
}

void choose_bin(Thread thread) {
    for (uint bin = thread.index; bin < BINS; bin += uint(GROUP_SIZE)) counts[bin] = atomicExchange(TOTALS(bin), 0u);
    if (thread.index == 0u) TOTALS(TOTALS_GROUPS_DONE) = 0u;
    barrier(); // The totals are in shared memory, whichever thread fetched them.

    uint first = min(thread.index, SCAN_THREADS - 1u) * OWN_BINS;
    uint own_sum = 0u;
    for (uint i = 0u; i < OWN_BINS; ++i) own_sum += counts[first + i];
    uint below = range_below + group_exclusive_sum(thread, own_sum);
    uint wanted = wanted_count();
    if (wanted == 0u && thread.index == 0u) narrow_to(0u, 0u, 0u);
    if (thread.index >= SCAN_THREADS || below >= wanted || below + own_sum < wanted) return;
    uint bin = first;
    for (; bin < first + OWN_BINS - 1u && below + counts[bin] < wanted; ++bin) below += counts[bin];
    narrow_to(bin, below, counts[bin]);
}

void main() {
    if (p_is_first == 0u && IS_NARROW_ENOUGH(0u) != 0u) return;
    Thread thread;
    this_thread(thread);
    if (thread.index == 0u) load_range();
    for (uint bin = thread.index; bin < BINS; bin += uint(GROUP_SIZE)) counts[bin] = 0u;
    barrier(); // The range is known and every count zero before anyone adds.
    visit_blocks(p_is_first != 0u, range_high);
    barrier(); // Every element is counted before the counts are handed on.

    for (uint bin = thread.index; bin < BINS; bin += uint(GROUP_SIZE))
        if (counts[bin] != 0u) atomicAdd(TOTALS(bin), counts[bin]);
    memoryBarrierBuffer();
    barrier(); // This group has read the old range and added its counts before it reports itself done.
    if (thread.index == 0u) is_last_group = atomicAdd(TOTALS(TOTALS_GROUPS_DONE), 1u) + 1u == p_groups;
    barrier(); // The whole group learns whether it is the last.
    if (is_last_group) {
        memoryBarrierBuffer(); // The totals are read only after the report that showed them complete.
        choose_bin(thread);
    }
}
