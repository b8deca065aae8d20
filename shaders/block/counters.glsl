// The digit counters of a radix rank, and the scan that turns counts and ranks into slots. A slot is a position in the
// sorted tile. Each subgroup has a 16-bit counter for each digit value:
//
//     with subgroups    [odd subgroup's count:16][even subgroup's count:16]    used only atomically while ranking
//     without           [lanes with this digit:16][count:16]                   see rank_barriers.glsl
//
// The whole group calls the functions from sums_before on.
#include "block/group_scan.glsl"
#include "block/exchange.glsl"

#if GROUP_SIZE * ITEMS >= 65536
#error "A tile's slots must fit the counters' 16 bits."
#endif

#define COUNTER(thread, value) tile_memory[thread.subgroup / SUBGROUPS_PER_WORD * RADIX + (value)]

// Returns the lowest bit of the subgroup's half of a counter word. A rank lies in the same half of its word.
uint counter_shift(Thread thread) {
    return thread.subgroup % SUBGROUPS_PER_WORD * 16u;
}

// Each of the first DIGIT_OWNERS threads owns OWNED_DIGITS consecutive digit values, in scans and in the look-back.
const uint DIGIT_OWNERS = SCAN_THREADS < RADIX ? SCAN_THREADS : RADIX;
const uint OWNED_DIGITS = RADIX / DIGIT_OWNERS;

// A thread holds one number for each digit value that it owns.
struct PerDigit {
    uint of[OWNED_DIGITS];
};

bool owns_digits(Thread thread) {
    return thread.index < DIGIT_OWNERS;
}

uint owned_digit(Thread thread, uint j) {
    return thread.index * OWNED_DIGITS + j;
}

PerDigit all_zero() {
    PerDigit zeros;
    for (uint j = 0u; j < OWNED_DIGITS; ++j) zeros.of[j] = 0u;
    return zeros;
}

// Returns the exclusive prefix sum over the digit values.
PerDigit sums_before(Thread thread, PerDigit counts) {
    uint owned_total = 0u;
    for (uint j = 0u; j < OWNED_DIGITS; ++j) owned_total += counts.of[j];
    PerDigit sums;
    sums.of[0] = group_exclusive_sum(thread, owned_total);
    for (uint j = 1u; j < OWNED_DIGITS; ++j) sums.of[j] = sums.of[j - 1u] + counts.of[j - 1u];
    return sums;
}

// The caller has made sure that tile_memory is no longer read.
void clear_counters(Thread thread) {
    for (uint i = 0u; i < COUNTER_WORDS / uint(GROUP_SIZE); ++i) tile_memory[i * uint(GROUP_SIZE) + thread.index] = 0u;
    barrier(); // Every counter is zero before any subgroup counts.
}

// Returns how often each digit value occurs in the tile.
PerDigit total_digits(Thread thread) {
    barrier(); // Every subgroup has finished counting.
    PerDigit counts = all_zero();
    if (owns_digits(thread)) {
        for (uint j = 0u; j < OWNED_DIGITS; ++j) {
            uint both_halves = 0u;
            for (uint counter_set = 0u; counter_set < COUNTER_SETS; ++counter_set)
                both_halves += tile_memory[counter_set * RADIX + owned_digit(thread, j)];
            counts.of[j] = (both_halves & 0xFFFFu) + (both_halves >> 16);
        }
    }
    return counts;
}

// Turns each subgroup's count of a digit value into the slot of its first such key. Returns each value's first slot.
PerDigit scan_counters(Thread thread, PerDigit counts) {
    PerDigit starts = sums_before(thread, counts);
    if (owns_digits(thread)) {
        for (uint j = 0u; j < OWNED_DIGITS; ++j) {
            uint next_slot = starts.of[j];
            for (uint counter_set = 0u; counter_set < COUNTER_SETS; ++counter_set) {
                uint both_halves = tile_memory[counter_set * RADIX + owned_digit(thread, j)];
                uint upper_start = next_slot + (both_halves & 0xFFFFu);
                tile_memory[counter_set * RADIX + owned_digit(thread, j)] = next_slot | (upper_start << 16);
                next_slot = upper_start + (both_halves >> 16);
            }
        }
    }
    barrier(); // Every count has become a first slot before the subgroups read theirs.
    return starts;
}

// Adds each key's rank to its scanned counter. The digit is made opaque, so that no extracted digit stays in a register.
void find_slots(Thread thread, Tile tile, Key keys[ITEMS], uint ranks[ITEMS], inout Digit digit, out uint slots[ITEMS]) {
    digit.shift = opaque(digit.shift);
    FOR_EACH_ROUND(i, tile) {
        uint both_halves = ranks[i] + COUNTER(thread, digit_of(keys[i], digit));
        // A driver whose ballots are wrong must fail its self-check, not write outside shared memory.
        slots[i] = min((both_halves >> counter_shift(thread)) & 0xFFFFu, TILE_SIZE - 1u);
    }
    digit.shift = opaque(digit.shift);
}
