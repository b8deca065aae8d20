// Sorts items that have been counted in bins. They go to the exchange buffer in the order of their bins, and each is
// then ranked within its bin by counting. `counted` holds each item's result of `count_item`.
// Inputs: BINS, BACK_BITS, and FIRST_COUNTER_WORD, at which the counters lie in shared memory
#include "sample_sort/exchange.glsl"
#include "sample_sort/result.glsl"
#include "sample_sort/tiles.glsl"

const uint COUNTERS = uint(BINS);
#define COUNTER_WORD(index) MEMORY(FIRST_COUNTER_WORD + (index))
#include "sample_sort/counters.glsl"

#if BINS % (2 * GROUP_SIZE) != 0 || ITEMS > 32
#error "Each thread scans whole words of counters"
#endif

const uint LARGEST_BIN = 256u;
// The exchange buffer has so many slots. With CARRIES_VALUES, a value for each lies after them.
const uint EXCHANGE = uint(MEMORY_WORDS) / (SLOT_WORDS + uint(CARRIES_VALUES)) - RANK_BATCH - 1u;
#define EXCHANGED_VALUE(slot) MEMORY(uint(MEMORY_WORDS) - EXCHANGE + (slot))

// This flag lies above an item's rank in `counted`, and says that the item needs no ranking. See ties.glsl.
const uint SETTLED = 0x8000u;

// A position in the exchange buffer is [position:32 - BACK_BITS][slots back to its bin's first, up to MOST_BACK].
// Positions are unique, so the low bits never decide a comparison. Where none are kept, the slots stand in for them.
const uint MOST_BACK = (1u << BACK_BITS) - 1u;

uint slots_back(uint slot) {
    return load_slot(slot).position & MOST_BACK;
}

#if BACK_BITS == 8

uint back_field(uint counted) {
    // An item that needs no ranking acts as the first of a bin, so it keeps its slot.
    return mix(counted % LARGEST_BIN, 0u, POSITIONS_KEPT == NOWHERE && (counted & SETTLED) != 0u);
}

// A window is the part of the items that one round of `sort_bins` writes. If a bin began in the window before, which
// wrote all of it, the result wraps round, so `write_bins` skips its items.
uint bin_begin(uint slot) {
    return slot - slots_back(slot);
}

bool continues_bin(uint slot, uint begin, uint size) {
    return bin_begin(slot) == begin;
}

#else

// Wider positions leave too few bits, so the field saturates, and a bin's first slot may take several steps to reach.
uint back_field(uint counted) {
    return min(counted % LARGEST_BIN, MOST_BACK);
}

uint bin_begin(uint slot) {
    uint back;
    do slot -= back = slots_back(slot);
    while (back == MOST_BACK && slot < EXCHANGE);
    return slot;
}

// It may also be true for a slot of a later bin, but never for one past `size`.
bool continues_bin(uint slot, uint begin, uint size) {
    return all(bvec2(slots_back(slot) == min(slot - begin, MOST_BACK), slot < size));
}

#endif

// Counts an item in its bin, or returns 0 if the item does not exist. To save a branch, such an item adds 0 to a counter.
// Each thread takes a word of its own for that, since atomics on one word wait for each other.
uint count_item(Thread thread, uint bin, bool exists) {
    return mix(0u, count_in(mix(2u * thread.index, bin, exists), uint(exists)), exists);
}

// A low estimate of the pairs of items that share a bin: a thread adds up its items' ranks in their bins, and reports
// only a sum above 16. A thread that saw a bin exceed LARGEST_BIN items adds OVERFULL instead.
shared uint collisions;
const uint OVERFULL = 1u << 21;

// Above this number of collisions, pivots take less time than ranking would.
uint most_collisions(uint size) {
    return 2u * CAPACITY + 10u * size;
}

// The whole group calls it.
bool is_spread(uint counted[ITEMS], uint limit) {
    uint pairs = 0u;
    uint ranks = 0u;
    FOR_EACH_ITEM(i) pairs += counted[i], ranks |= counted[i];
    if ((ranks & 0xFFFFu) >= LARGEST_BIN) atomicAdd(collisions, OVERFULL);
    else if ((pairs & 0xFFFFu) > 16u) atomicAdd(collisions, pairs & 0xFFFFu);
    barrier(); // Every item is counted, and the collisions are added up.
    return collisions < limit;
}

// Writes the bins that begin in the first `window` of `size` slots.
void write_bins(Thread thread, uint start, uint size, uint window) {
    for (uint slot = thread.index; slot < size; slot += uint(GROUP_SIZE)) {
        Element item = load_slot(slot);
        uint begin = bin_begin(slot);
        if (begin < window) {
            Element compared = compared_part(item);
            uint value = CARRIES_VALUES != 0 ? EXCHANGED_VALUE(slot) : value_at(item.position >> BACK_BITS);
            uint rank = begin;
            uint other = begin;
            // Later bins hold nothing less, so a batch may reach into them.
            do {
                rank += lesser_in_batch(other, compared);
                other += RANK_BATCH;
            } while (continues_bin(other, begin, size));
            write_output(start + rank, item.key, value);
        }
    }
}

// The whole group calls it, once all items are counted. The result begins at `start`.
void sort_bins(Thread thread, uint start, uint size, Element items[ITEMS], uint values[ITEMS], uint counted[ITEMS]) {
    scan_counters(thread);
    barrier(); // Every bin has its beginning.
    uint slots[ITEMS];
    FOR_EACH_ITEM(i) slots[i] = 0x80000000u;
    FOR_EACH_BATCH(batch, size) FOR_EACH_IN(i, batch) {
        slots[i] = mix(slots[i], counter_value(counted[i] >> 16) + counted[i] % SETTLED, IS_AMONG(i, size));
        // Identical keys stay in the order of their slots.
        if (POSITIONS_KEPT == NOWHERE) items[i].position = slots[i];
        items[i].position = (items[i].position << BACK_BITS) + back_field(counted[i]);
    }

    // More items than the buffer holds pass through it in windows, which overlap by the largest bin.
    uint begin = 0u;
    do {
        uint left = size - begin;
        uint window = left > EXCHANGE ? EXCHANGE - LARGEST_BIN : left;
        barrier(); // The memory's last use is over.
        FOR_EACH_ITEM(i) if (slots[i] - begin < EXCHANGE) {
            store_slot(slots[i] - begin, items[i]);
            if (CARRIES_VALUES != 0) EXCHANGED_VALUE(slots[i] - begin) = values[i];
        }
        if (thread.index <= RANK_BATCH) store_slot(min(left, EXCHANGE) + thread.index, GREATEST);
        barrier(); // Every slot is filled before any is read.
        write_bins(thread, start + begin, min(left, EXCHANGE), window);
        begin += window;
    } while (begin < size);
}
