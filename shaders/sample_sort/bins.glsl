// Sorts held elements that have been spread over bins: each is ranked within its bin by counting.
// A ticket holds an element's bin in the high half, and in the low half how many were counted there before it.
// The kernel defines `value_at(position)` and `write_result(at, key, value)`.
//
// The counters lie behind the first HELD words of shared memory. In the end all of it is the stage.
#include "sample_sort/stage.glsl"

const uint COUNTERS = uint(BINS);
#define COUNTER_WORD(index) MEMORY(HELD + (index))
#include "sample_sort/counters.glsl"

#if BINS % (2 * GROUP_SIZE) != 0 || GROUP_SIZE * ITEMS + BINS / 2 + 8 > MEMORY_WORDS || ITEMS > 32
#error "Each invocation scans whole words of counters, which lie behind a word for each held element"
#endif

// On the stage, a position of 24 bits has its number in the bin below it, which changes no order.
const uint LARGEST_BIN = 256u;
const uint STAGE = uint(MEMORY_WORDS) / ELEMENT_WORDS - RANK_BATCH - 1u;

uint draw_ticket(uint bin) {
    return bin * 0x10000u + add_to(bin, 1u);
}

// With the pairs of elements that share a bin, or OVERFULL for each invocation that saw a bin overflow.
shared uint crowding;
const uint OVERFULL = 1u << 21;

// The whole group calls it.
bool is_spread(uint tickets[ITEMS], uint most_pairs) {
    uint pairs = 0u;
    uint numbers = 0u;
    FOR_EACH_ITEM(i) pairs += tickets[i], numbers |= tickets[i];
    if ((numbers & 0xFFFFu) >= LARGEST_BIN) atomicAdd(crowding, OVERFULL);
    else if ((pairs & 0xFFFFu) > 16u) atomicAdd(crowding, pairs & 0xFFFFu);
    barrier(); // Every ticket is drawn, and the crowding added up.
    return crowding < most_pairs;
}

uint bin_begin(uint slot) {
    return slot - staged(slot).position % LARGEST_BIN;
}

// Writes the bins that begin in the first `window` slots.
void write_staged(Thread thread, uint start, uint size, uint window) {
    for (uint slot = thread.index; slot < size; slot += uint(GROUP_SIZE)) {
        Element element = staged(slot);
        uint begin = bin_begin(slot);
        if (begin < window) {
            uint value = value_at(element.position / LARGEST_BIN);
            Element compared = compared_part(element);
            uint rank = begin;
            uint other = begin;
            // Later bins hold nothing less.
            do {
                rank += lesser_in_batch(other, compared);
                other += RANK_BATCH;
            } while (bin_begin(other) == begin);
            write_result(start + rank, element.key, value);
        }
    }
}

// The whole group calls it, after `is_spread`. The result begins at `start`.
void sort_bins(Thread thread, uint start, uint size, Element held[ITEMS], uint tickets[ITEMS]) {
    scan_counters(thread);
    barrier(); // Every bin has its beginning.
    uint slots[ITEMS];
    FOR_EACH_ITEM(i) slots[i] = 0x80000000u;
    FOR_EACH_OF(i, size) {
        slots[i] = counter_value(tickets[i] >> 16) + tickets[i] % LARGEST_BIN;
        held[i].position = held[i].position * LARGEST_BIN + tickets[i] % LARGEST_BIN;
    }

    // More elements than the stage holds pass through it in parts, which overlap by a bin.
    uint begin = 0u;
    do {
        uint left = size - begin;
        uint window = left > STAGE ? STAGE - LARGEST_BIN : left;
        barrier(); // The memory's last use is over.
        FOR_EACH_ITEM(i) if (slots[i] - begin < STAGE) stage(slots[i] - begin, held[i]);
        if (thread.index <= RANK_BATCH) stage(min(left, STAGE) + thread.index, GREATEST);
        barrier(); // Every slot is filled before any is read.
        write_staged(thread, start + begin, min(left, STAGE), window);
        begin += window;
    } while (begin < size);
}
