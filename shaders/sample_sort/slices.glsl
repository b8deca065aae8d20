// Cuts a bucket that is too large to hold into slices. Each search for one goes through all of the bucket.
// Shared memory holds the stage, and behind it where each tile's stretch of the list begins, and its offset.
#include "sample_sort/bucket.glsl"
#include "sample_sort/stage.glsl"

const uint OFFSETS = uint(MEMORY_WORDS) - MOST_TILES;
const uint BEGINS = OFFSETS - MOST_TILES;
const uint LARGEST_SLICE = min(BEGINS / ELEMENT_WORDS, HELD);

shared uint slice_size;
// A slice is the elements from the first of these up to the second.
shared Element slice_bounds[2];

void store_list(Thread thread, uint bucket) {
    uvec2 pieces[OWN_TILES];
    Stretch stretches[OWN_TILES];
    load_pieces(thread, bucket, pieces);
    list_pieces(thread, pieces, stretches);
    for (uint i = 0u; i < OWN_TILES; ++i) {
        if (own_tile(thread, i) < MOST_TILES) {
            MEMORY(BEGINS + own_tile(thread, i)) = stretches[i].begin;
            MEMORY(OFFSETS + own_tile(thread, i)) = stretches[i].offset;
        }
    }
}

Element listed_element(uint n) {
    uint tile = 0u;
    for (uint stride = MOST_TILES / 2u; stride != 0u; stride /= 2u) tile += stride * uint(MEMORY(BEGINS + tile + stride) <= n);
    return load_grouped(MEMORY(OFFSETS + tile) + n);
}

// Counts the slice's elements, and stages as many as fit.
void stage_slice(Thread thread, uint bucket_size) {
    for (uint n = thread.index; n < bucket_size; n += uint(GROUP_SIZE)) {
        Element element = listed_element(n);
        if (!element_less(compared_part(element), slice_bounds[0]) && element_less(compared_part(element), slice_bounds[1])) {
            uint slot = atomicAdd(slice_size, 1u);
            if (slot < LARGEST_SLICE) stage(slot, element);
        }
    }
}

// Ends the slice at the median of 32 staged elements.
void halve_slice(Thread thread, uint staged_elements) {
    if (thread.index >= 32u) return;
    uint stride = staged_elements / 32u;
    Element own = compared_part(staged(thread.index * stride));
    uint rank = 0u;
    for (uint slot = 0u; slot < 32u * stride; slot += stride) rank += uint(element_less(compared_part(staged(slot)), own));
    if (rank == 16u) slice_bounds[1] = own;
}

// The whole group calls it. Holds at most `most` elements, at least 32, and returns their number.
// They are the least of the bucket, or if `done` have been written, the least after the last slice.
uint hold_slice(Thread thread, uint bucket, uint bucket_size, uint done, uint most, out Element held[ITEMS]) {
    barrier(); // The memory's last use is over.
    if (thread.index == 0u && done == 0u) slice_bounds[0] = LEAST;
    if (thread.index == 0u) slice_bounds[1] = GREATEST;
    store_list(thread, bucket);
    uint size;
    // Each turn leaves out at least 16 more elements.
    uint turns = bucket_size / 16u;
    do {
        if (thread.index == 0u) slice_size = 0u;
        barrier(); // The list is whole, the bounds set and the count zero.
        stage_slice(thread, bucket_size);
        barrier(); // The slice is staged and counted.
        size = opaque(slice_size);
        if (size > most) halve_slice(thread, min(size, LARGEST_SLICE));
        else hold_staged(thread.index, size, held);
        barrier(); // The count and the stage are read before they change.
    } while (size > most && --turns != 0u);
    return min(size, most);
}

void end_slice(Thread thread) {
    if (thread.index == 0u) slice_bounds[0] = slice_bounds[1];
}
