// Counts every digit in one read of the keys, and readies everything else that the scatters need, because
// each dispatch saved is worth as much as a small pass. The last group to finish scans the totals.
#include "include/group_scan.glsl"
#include "radix/each_key.glsl"
#include "radix/pass_orders.glsl"

// Owned by the sorter, and all zero between sorts: the last group takes the totals and leaves zeros.
layout(std430, binding = BINDING_EXTRA) coherent buffer TotalsBlock { uint total_words[]; };
#define TOTALS(index) AT(total_words, p_base_extra + (index))

const uint MAX_PASSES = 4u * uint(KEY_WORDS);

shared uint counts[MAX_PASSES * RADIX];
shared bool is_last_group;
shared uint constant_passes;

// Gives the tiles' status words the parity of no pass yet.
void reset_statuses(uint first, uint size) {
    uint first_word = first / p_tile_size * RADIX;
    uint words = divide_up(size, p_tile_size) * RADIX;
    for (uint at = seat.thread; at < words; at += uint(GROUP_SIZE)) STATE(STATE_TABLE + first_word + at) = 0x80000000u;
}

// Every byte of the bit range is a digit once the range is moved to bit 0. A byte past its end is always 0, and
// is cheaper to count than to branch round.
void count_key(Key key) {
    key = shift_down(key & compared_bits(), p_begin_bit);
    for (uint pass = 0u; pass < MAX_PASSES; ++pass)
        atomicAdd(counts[pass * RADIX + digit_of(key, digit_at(pass * DIGIT_BITS, DIGIT_BITS))], 1u);
}

void scan_totals(uint count) {
    for (uint i = 0u; i < MAX_PASSES * RADIX / uint(GROUP_SIZE); ++i) {
        uint at = i * uint(GROUP_SIZE) + seat.thread;
        counts[at] = atomicExchange(TOTALS(at), 0u);
    }
    barrier(); // The totals are in shared memory, whichever invocation fetched them.
    for (uint pass = 0u; pass < pass_count(); ++pass) {
        uint at = pass * RADIX + seat.thread;
        uint total = seat.thread < RADIX ? counts[at] : 0u;
        uint offset = group_exclusive_sum(total);
        if (seat.thread < RADIX) {
            STATE(STATE_HISTOGRAMS + at) = total;
            STATE(STATE_OFFSETS + at) = offset;
            if (total == count) atomicOr(constant_passes, 1u << pass);
            atomicMax(largest_counts[pass], count_hint(total, count) << DIGIT_BITS | seat.thread);
        }
        barrier(); // The scan's memory is free again, and this pass's flags are in.
    }
    if (seat.thread == 0u) {
        write_pass_orders(constant_passes, count);
        STATE(STATE_TICKET) = 0u;
        TOTALS(TOTALS_GROUPS_DONE) = 0u;
    }
}

void main() {
    take_seat();
    uint count = element_count();
    uint first = group_index() * p_span;
    uint size = min(count - first, p_span);

    for (uint i = 0u; i < MAX_PASSES * RADIX / uint(GROUP_SIZE); ++i) counts[i * uint(GROUP_SIZE) + seat.thread] = 0u;
    barrier(); // Every count is zero before anyone adds.
    count_keys(p_source_side, first - p_source_first, size);
    barrier(); // Every key is counted before the counts are handed on.

    for (uint at = seat.thread; at < pass_count() * RADIX; at += uint(GROUP_SIZE))
        if (counts[at] != 0u) atomicAdd(TOTALS(at), counts[at]);
    memoryBarrierBuffer();
    barrier(); // This group's counts have reached the totals before it reports itself done.
    if (seat.thread == 0u) {
        is_last_group = atomicAdd(TOTALS(TOTALS_GROUPS_DONE), 1u) == divide_up(count, p_span) - 1u;
        constant_passes = 0u;
    }
    if (seat.thread <= MAX_PASSES) largest_counts[seat.thread] = 0u;
    reset_statuses(first, size);
    barrier(); // The whole group learns whether it is the last.
    if (is_last_group) {
        memoryBarrierBuffer(); // The totals are read only after the report that showed them complete.
        scan_totals(count);
    }
}
