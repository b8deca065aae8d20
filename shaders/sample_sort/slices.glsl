// Cuts a bucket into slices, if it is too large for the registers or pivots left a bin overfull. A slice is all items
// between two bounds of (key, position), so slices are written one after another, with no merge. The upper bound falls
// until the slice fits. Each try reads the whole bucket, so the time grows at least with the square of its size.
#include "sample_sort/bin_mapping.glsl"
#include "sample_sort/gather.glsl"

// These are offsets into `memory`: of the bucket's mapping, of each piece's offset, and of its beginning in the list.
const uint BUCKET_MAPPING = uint(MEMORY_WORDS) - MAPPING_WORDS;
const uint OFFSETS = BUCKET_MAPPING - MOST_TILES;
const uint BEGINS = OFFSETS - MOST_TILES;
// The slots before those hold samples of a slice.
const uint SLICE_SAMPLES = 32u;
const uint FIRST_SAMPLE = BEGINS / SLOT_WORDS - SLICE_SAMPLES;
const uint LARGEST_SLICE = min(FIRST_SAMPLE * SLOT_WORDS, CAPACITY);

shared uint slice_size;
// A slice is the items from the first of these up to the second.
shared Element slice_bounds[2];

// Returns the index in GROUPED of the list's n-th item. Here and below, `opaque` keeps a loop rolled.
uint listed_index(uint n) {
    uint tile = 0u;
    for (uint stride = opaque(MOST_TILES / 2u); stride != 0u; stride /= 2u) tile += stride * uint(MEMORY(BEGINS + tile + stride) <= n);
    return MEMORY(OFFSETS + tile) + n;
}

// Counts the slice's items. Each of the first `most` gets its offset as a head, and some become samples.
void collect_slice(Thread thread, uint bucket_size, uint most) {
    uint spacing = most / SLICE_SAMPLES;
    for (uint n = thread.index; n < bucket_size; n += uint(GROUP_SIZE)) {
        uint index = listed_index(n);
        uint value;
        Element item = compared_part(load_grouped(index, value));
        if (all(bvec2(!element_less(item, slice_bounds[0]), element_less(item, slice_bounds[1])))) {
            uint head = atomicAdd(slice_size, 1u);
            if (head < most) MEMORY(head) = index - head;
            if (head % spacing == 0u && head / spacing < SLICE_SAMPLES) store_slot(FIRST_SAMPLE + head / spacing, item);
        }
    }
}

// Ends the slice at the median of its samples. A thread for each sample calls it.
void halve_slice(Thread thread) {
    Element own = load_slot(FIRST_SAMPLE + thread.index);
    uint rank = 0u;
    for (uint n = opaque(0u); n < SLICE_SAMPLES; ++n) rank += uint(element_less(load_slot(FIRST_SAMPLE + n), own));
    if (rank == SLICE_SAMPLES / 2u) slice_bounds[1] = own;
}

// Makes a head of each item of the next slice, for `gather_items`, and returns their number. That is at most `most`,
// which must be SLICE_SAMPLES or more. `done` items of the bucket have been written. The whole group calls it.
uint find_slice(Thread thread, ListedPiece listed[OWN_TILES], uint bucket_size, uint done, uint most) {
    if (thread.index == 0u && done == 0u) slice_bounds[0] = LEAST;
    if (thread.index == 0u) slice_bounds[1] = GREATEST;
    if (thread.index < CAPACITY / 32u) heads[thread.index] = 0xFFFFFFFFu;
    for (uint i = 0u; i < OWN_TILES; ++i) {
        MEMORY(BEGINS + own_tile(thread, i)) = listed[i].begin;
        MEMORY(OFFSETS + own_tile(thread, i)) = listed[i].offset;
    }
    uint size;
    // Each round leaves out at least half the samples.
    uint rounds = bucket_size / (SLICE_SAMPLES / 2u);
    do {
        if (thread.index == 0u) slice_size = 0u;
        barrier(); // The list is whole, the bounds set and the count zero.
        collect_slice(thread, bucket_size, most);
        barrier(); // The slice is listed and counted.
        size = opaque(slice_size);
        if (all(bvec2(size > most, thread.index < SLICE_SAMPLES))) halve_slice(thread);
        barrier(); // The count and the samples are read before they change.
    } while (size > most && --rounds != 0u);
    return min(size, most);
}

void end_slice(Thread thread) {
    if (thread.index == 0u) slice_bounds[0] = slice_bounds[1];
}
