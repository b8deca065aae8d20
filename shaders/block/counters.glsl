// A count of each digit value for each row, and the scan that turns counts and ranks into slots.
#include "block/group_scan.glsl"

#if GROUP_SIZE * ITEMS >= 65536
#error "A tile's slots must fit the counters' 16 bits."
#endif

// Two subgroups share a word, and use it only atomically. Ranking by barriers needs the upper half for itself.
#if MIN_WIDTH == 0
#define ROWS_A_WORD 1u
#else
#define ROWS_A_WORD 2u
#endif
const uint COUNTER_ROWS = MAX_ROWS / ROWS_A_WORD;
#define COUNTER_WORDS (COUNTER_ROWS * RADIX)
#include "block/tile.glsl"

#define COUNTER(thread, value) tile_memory[thread.row / ROWS_A_WORD * RADIX + (value)]

// Where the row's half of a counter begins. Ranks lie in the same half.
uint counter_shift(Thread thread) {
    return thread.row % ROWS_A_WORD * 16u;
}

// Each of the first threads looks after consecutive digit values.
const uint DIGIT_OWNERS = SCAN_THREADS < RADIX ? SCAN_THREADS : RADIX;
const uint OWNED_DIGITS = RADIX / DIGIT_OWNERS;

// A number for each of those.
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

// For each digit value, the sum over the lesser ones. The whole group calls this, and all that follows.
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
    barrier(); // Every counter is zero before any row counts.
}

// How often each digit value occurs in the tile.
PerDigit total_digits(Thread thread) {
    barrier(); // Every row has finished counting.
    PerDigit counts = all_zero();
    if (owns_digits(thread)) {
        for (uint j = 0u; j < OWNED_DIGITS; ++j) {
            uint both_halves = 0u;
            for (uint row = 0u; row < COUNTER_ROWS; ++row) both_halves += tile_memory[row * RADIX + owned_digit(thread, j)];
            counts.of[j] = (both_halves & 0xFFFFu) + (both_halves >> 16);
        }
    }
    return counts;
}

// Turns each row's count of a digit value into the slot of its first such element. Returns each value's first slot.
PerDigit scan_counters(Thread thread, PerDigit counts) {
    PerDigit starts = sums_before(thread, counts);
    if (owns_digits(thread)) {
        for (uint j = 0u; j < OWNED_DIGITS; ++j) {
            uint next_slot = starts.of[j];
            for (uint row = 0u; row < COUNTER_ROWS; ++row) {
                uint both_halves = tile_memory[row * RADIX + owned_digit(thread, j)];
                uint upper_start = next_slot + (both_halves & 0xFFFFu);
                tile_memory[row * RADIX + owned_digit(thread, j)] = next_slot | (upper_start << 16);
                next_slot = upper_start + (both_halves >> 16);
            }
        }
    }
    barrier(); // Every count has become a first slot before the rows read theirs.
    return starts;
}

// Where each element goes in the sorted tile, once the counters are scanned. It renews the digit.
void find_slots(Thread thread, Tile tile, Key keys[ITEMS], uint ranks[ITEMS], inout Digit digit, out uint slots[ITEMS]) {
    digit.shift = opaque(digit.shift);
    FOR_EACH_HELD(i, tile) {
        uint both_halves = ranks[i] + COUNTER(thread, digit_of(keys[i], digit));
        // A driver whose ballots are wrong must fail its self-check, not write outside shared memory.
        slots[i] = min((both_halves >> counter_shift(thread)) & 0xFFFFu, TILE_SIZE - 1u);
    }
    digit.shift = opaque(digit.shift);
}
