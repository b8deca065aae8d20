// What onesweep's two histogram kernels share. Each group counts every digit of a span of keys, and adds its counts to
// the totals. The last group to finish scans the totals and chooses the passes. The groups also reset the look-back,
// because one more dispatch would cost as much as a small pass. The whole group calls all functions but count_key.
//
// Inputs:  p_tile_size (the scatter's)
//          GLOBAL_COUNTS, self-clearing counters: RADIX totals for each of 8 passes, then the groups that are done
// Outputs: DIGIT_COUNTS and their exclusive sums DIGIT_OFFSETS, RADIX for each pass
//          STATUSES and TILE_COUNTER, reset for the first scatter, and the flags of choose_passes.glsl
// Shared:  `counts` holds the group's histograms, and then in the last group the totals.
#include "include/group.glsl"
#include "onesweep/choose_passes.glsl"

// This view of GLOBAL_COUNTS is coherent, since the last group reads what the others have added.
layout(std430, binding = BINDING_GLOBAL_COUNTS) coherent buffer TotalsBlock { uint total_words[]; };
#define TOTALS(index) AT(total_words, p_base_global_counts + (index))
const uint TOTALS_GROUPS_DONE = 8u * RADIX;

#if 1024 % GROUP_SIZE != 0
#error "Every thread takes the same number of counts."
#endif

const uint MAX_PASSES = 4u * uint(KEY_WORDS);
// A pass's counts are scanned as 16 chunks of 16.
const uint CHUNK = 16u;

shared uint counts[MAX_PASSES * RADIX];
shared uint chunk_sums[MAX_PASSES * RADIX / CHUNK];
shared bool is_last_group;
shared uint constant_passes;
shared uint counted_keys;

// Marks the tiles that begin among these elements as not published, for a pass of even parity (tile_status.glsl).
void reset_statuses(uint first, uint size) {
    uint first_word = divide_up(first, p_tile_size) * RADIX;
    uint words = divide_up(first + size, p_tile_size) * RADIX - first_word;
    for (uint at = invocation_index(); at < words; at += uint(GROUP_SIZE)) STATUSES(first_word + at) = 0x80000000u;
}

void clear_counts() {
    for (uint i = 0u; i < MAX_PASSES * RADIX / uint(GROUP_SIZE); ++i) counts[i * uint(GROUP_SIZE) + invocation_index()] = 0u;
    barrier(); // Every count is zero before anyone adds.
}

// Every byte of the bit range is a digit once the range is moved to bit 0. A byte past its end is always 0, and
// is cheaper to count than to branch round.
void count_key(Key key) {
    key = shift_down(key & compared_bits(), p_begin_bit);
    for (uint pass = 0u; pass < MAX_PASSES; ++pass)
        atomicAdd(counts[pass * RADIX + digit_of(key, digit_at(pass * DIGIT_BITS, DIGIT_BITS))], 1u);
}

// Adds the counts of the span [first, first + size) to the totals. Returns whether this was the last of all `spans`.
bool add_to_totals(uint first, uint size, uint spans) {
    barrier(); // Every key is counted before the counts are handed on.
    for (uint at = invocation_index(); at < pass_count() * RADIX; at += uint(GROUP_SIZE))
        if (counts[at] != 0u) atomicAdd(TOTALS(at), counts[at]);
    memoryBarrierBuffer();
    barrier(); // This group's counts have reached the totals before it reports itself done.
    if (invocation_index() == 0u) {
        is_last_group = atomicAdd(TOTALS(TOTALS_GROUPS_DONE), 1u) == spans - 1u;
        constant_passes = counted_keys = 0u;
    }
    if (invocation_index() <= MAX_PASSES) largest_counts[invocation_index()] = 0u;
    reset_statuses(first, size);
    barrier(); // The whole group learns whether it is the last.
    return is_last_group;
}

// Scans the totals, writes the pass flags, and returns the number of keys. All passes are scanned at once, since the
// whole GPU waits for this one group.
uint scan_totals() {
    memoryBarrierBuffer(); // The totals are read only after the report that showed them complete.
    uint thread = invocation_index();
    for (uint i = 0u; i < MAX_PASSES * RADIX / uint(GROUP_SIZE); ++i) {
        uint at = i * uint(GROUP_SIZE) + thread;
        uint total = atomicExchange(TOTALS(at), 0u);
        counts[at] = total;
        if (at < RADIX) atomicAdd(counted_keys, total);
    }
    barrier(); // The totals are in shared memory, whichever thread fetched them.
    uint count = counted_keys;
    if (thread < MAX_PASSES * RADIX / CHUNK) {
        uint sum = 0u;
        uint largest = 0u;
        for (uint i = 0u; i < CHUNK; ++i) {
            // Each thread starts elsewhere in its chunk, which spreads them over the banks.
            uint at = thread * CHUNK + (thread + i) % CHUNK;
            sum += counts[at];
            largest = max(largest, count_hint(counts[at], count) << DIGIT_BITS | at % RADIX);
        }
        chunk_sums[thread] = sum;
        atomicMax(largest_counts[thread * CHUNK / RADIX], largest);
    }
    barrier(); // Every chunk is summed.
    for (uint at = thread; at < pass_count() * RADIX; at += uint(GROUP_SIZE)) {
        uint offset = 0u;
        for (uint i = 0u; i < CHUNK; ++i) {
            offset += mix(0u, chunk_sums[at / RADIX * CHUNK + i], i < at % RADIX / CHUNK);
            offset += mix(0u, counts[at / CHUNK * CHUNK + i], i < at % CHUNK);
        }
        DIGIT_COUNTS(at) = counts[at];
        DIGIT_OFFSETS(at) = offset;
        if (counts[at] == count) atomicOr(constant_passes, 1u << (at / RADIX));
    }
    barrier(); // Every constant pass is known.
    if (thread <= pass_count()) write_pass_flags(thread, constant_passes, count);
    if (thread == 0u) {
        TILE_COUNTER(0u) = 0u;
        TOTALS(TOTALS_GROUPS_DONE) = 0u;
    }
    return count;
}
