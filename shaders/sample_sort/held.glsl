// Loads a bucket that the invocations can hold, without a search for each element's piece.
#include "sample_sort/bucket.glsl"
#include "sample_sort/stage.glsl"

// A bit for each element of the list that begins a piece, and for each 32nd. Its word of memory holds its offset.
shared uint heads[HELD / 32u];

void clear_heads(Thread thread) {
    if (thread.index < HELD / 32u) heads[thread.index] = 1u;
}

void mark_head(Stretch stretch) {
    uint end = min(stretch.end, HELD);
    if (stretch.begin >= end) return;
    MEMORY(stretch.begin) = stretch.offset;
    atomicOr(heads[stretch.begin / 32u], 1u << (stretch.begin % 32u));
    for (uint head = (stretch.begin | 31u) + 1u; head < end; head += 32u) MEMORY(head) = stretch.offset;
}

void load_held(Thread thread, uint size, out Element held[ITEMS]) {
    uint word = opaque(thread.index / 32u);
    uint bits_so_far = opaque(0xFFFFFFFFu >> (31u - thread.index % 32u));
    uint indices[ITEMS];
    FOR_EACH_ITEM(i) indices[i] = 0u;
    FOR_EACH_OF(i, size) {
        uint head = word * 32u + uint(findMSB(heads[i * uint(GROUP_SIZE) / 32u + word] & bits_so_far));
        indices[i] = MEMORY(i * uint(GROUP_SIZE) + head) + i * uint(GROUP_SIZE) + thread.index;
    }
    // Under a condition, each load would wait for the one before.
    FOR_EACH_ITEM(i) held[i] = load_grouped(indices[i]);
}
