// Cuts a bucket into slices, if it is too large for the registers or pivots left a bin overfull. A slice is all items
// between two bounds of (key, position), so slices are written one after another, with no merge. The upper bound falls
// until the slice fits. Each try reads the whole bucket, so the time grows with the square of its size.
#include "sample_sort/exchange.glsl"
#include "sample_sort/pieces.glsl"

// Behind the exchange buffer lie each piece's beginning in the list, and its offset.
const uint OFFSETS = uint(MEMORY_WORDS) - MOST_TILES;
const uint BEGINS = OFFSETS - MOST_TILES;
const uint LARGEST_SLICE = min(BEGINS / SLOT_WORDS, CAPACITY);

shared uint slice_size;
// A slice is the items from the first of these up to the second.
shared Element slice_bounds[2];

void store_list(Thread thread, uint bucket) {
    uvec2 pieces[OWN_TILES];
    ListedPiece listed[OWN_TILES];
    Division division = division_of(element_count());
    load_pieces(thread, division, bucket, pieces);
    list_pieces(thread, division, pieces, listed);
    for (uint i = 0u; i < OWN_TILES; ++i) {
        MEMORY(BEGINS + own_tile(thread, i)) = listed[i].begin;
        MEMORY(OFFSETS + own_tile(thread, i)) = listed[i].offset;
    }
}

Element listed_item(uint n) {
    uint tile = 0u;
    for (uint stride = MOST_TILES / 2u; stride != 0u; stride /= 2u) tile += stride * uint(MEMORY(BEGINS + tile + stride) <= n);
    return load_grouped(MEMORY(OFFSETS + tile) + n);
}

// Counts the slice's items, and stores as many as fit.
void collect_slice(Thread thread, uint bucket_size) {
    for (uint n = thread.index; n < bucket_size; n += uint(GROUP_SIZE)) {
        Element item = listed_item(n);
        if (!element_less(compared_part(item), slice_bounds[0]) && element_less(compared_part(item), slice_bounds[1])) {
            uint slot = atomicAdd(slice_size, 1u);
            if (slot < LARGEST_SLICE) store_slot(slot, item);
        }
    }
}

// Ends the slice at the median of 32 stored items.
void halve_slice(Thread thread, uint stored_items) {
    if (thread.index >= 32u) return;
    uint stride = stored_items / 32u;
    Element own = compared_slot(thread.index * stride);
    uint rank = 0u;
    for (uint slot = 0u; slot < 32u * stride; slot += stride) rank += uint(element_less(compared_slot(slot), own));
    if (rank == 16u) slice_bounds[1] = own;
}

// Loads the next slice, and returns its size. That is at most `most`, which must be 32 or more.
// `done` items of the bucket have been written. The whole group calls it.
uint load_slice(Thread thread, uint bucket, uint bucket_size, uint done, uint most, out Element items[ITEMS]) {
    barrier(); // The memory's last use is over.
    if (thread.index == 0u && done == 0u) slice_bounds[0] = LEAST;
    if (thread.index == 0u) slice_bounds[1] = GREATEST;
    store_list(thread, bucket);
    uint size;
    // Each round leaves out at least 16 more items.
    uint rounds = bucket_size / 16u;
    do {
        if (thread.index == 0u) slice_size = 0u;
        barrier(); // The list is whole, the bounds set and the count zero.
        collect_slice(thread, bucket_size);
        barrier(); // The slice is stored and counted.
        size = opaque(slice_size);
        if (size > most) halve_slice(thread, min(size, LARGEST_SLICE));
        else load_items(thread.index, size, items);
        barrier(); // The count and the slots are read before they change.
    } while (size > most && --rounds != 0u);
    return min(size, most);
}

void end_slice(Thread thread) {
    if (thread.index == 0u) slice_bounds[0] = slice_bounds[1];
}
