// A count of each digit value for each row, and the scan that turns counts and ranks into slots.
#include "include/group_scan.glsl"
#include "radix/tile.glsl"

// Each of the first SCAN_THREADS seats looks after consecutive digit values.
const uint OWNED_DIGITS = RADIX / SCAN_THREADS;
#define FOR_EACH_OWNED(j) if (seat.thread < SCAN_THREADS) for (uint j = 0u; j < OWNED_DIGITS; ++j)

uint owned_digit(uint j) {
    return seat.thread * OWNED_DIGITS + j;
}

// How often each owned digit occurs in the tile, and the slot of its first element.
uint digit_counts[OWNED_DIGITS];
uint digit_starts[OWNED_DIGITS];

// Two subgroups share a word, and change it only atomically. Ranking by barriers needs the upper half for itself.
#if RANKING == RANKING_BARRIERS
#define COUNTER(digit) tile_memory[seat.row * RADIX + (digit)]
#define COUNTER_SHIFT 0u
#else
#define COUNTER(digit) tile_memory[(seat.row >> 1) * RADIX + (digit)]
#define COUNTER_SHIFT ((seat.row & 1u) * 16u)
#endif

uint own_count(uint word) {
    return (word >> COUNTER_SHIFT) & 0xFFFFu;
}

// The caller has made sure that tile_memory is no longer read.
void clear_counters() {
    for (uint i = 0u; i < COUNTER_ROWS * RADIX / uint(GROUP_SIZE); ++i)
        tile_memory[i * uint(GROUP_SIZE) + seat.thread] = 0u;
    barrier(); // Every counter is zero before any row counts.
}

void total_digits() {
    barrier(); // Every row has finished counting.
    for (uint j = 0u; j < OWNED_DIGITS; ++j) digit_counts[j] = 0u;
    FOR_EACH_OWNED(j) {
        uint both_halves = 0u;
        for (uint row = 0u; row < COUNTER_ROWS; ++row) both_halves += tile_memory[row * RADIX + owned_digit(j)];
        digit_counts[j] = (both_halves & 0xFFFFu) + (both_halves >> 16);
    }
}

// On entry the row's half of `slots` holds each element's rank among its row's elements of the same digit.
void assign_slots(inout Digit digit) {
    uint owned_total = 0u;
    for (uint j = 0u; j < OWNED_DIGITS; ++j) owned_total += digit_counts[j];
    uint next_slot = group_exclusive_sum(owned_total);

    FOR_EACH_OWNED(j) {
        digit_starts[j] = next_slot;
        for (uint row = 0u; row < COUNTER_ROWS; ++row) {
            uint counts = tile_memory[row * RADIX + owned_digit(j)];
            uint upper_start = next_slot + (counts & 0xFFFFu);
            tile_memory[row * RADIX + owned_digit(j)] = next_slot | (upper_start << 16);
            next_slot = upper_start + (counts >> 16);
        }
    }
    barrier(); // Every count has become a first slot before the rows read theirs.
    digit.shift = renewed(digit.shift);
    // A driver whose ballots are wrong must fail its self-check, not write outside shared memory.
    FOR_EACH_HELD(i) slots[i] = min(own_count(slots[i] + COUNTER(digit_of(keys[i], digit))), TILE_SIZE - 1u);
    digit.shift = renewed(digit.shift);
}
