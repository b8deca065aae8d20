// Loads a bucket that fits the registers, without a search for each item's piece.
#include "sample_sort/exchange.glsl"
#include "sample_sort/pieces.glsl"

// A bit for each item of the bucket, which is set for a head: the first item of a piece, and every 32nd item, so that
// an item finds its head within one word. MEMORY(head) plus the item's index is its index in GROUPED.
shared uint heads[CAPACITY / 32u];

void clear_heads(Thread thread) {
    if (thread.index < CAPACITY / 32u) heads[thread.index] = 1u;
}

void set_heads(ListedPiece piece) {
    uint end = min(piece.end, CAPACITY);
    if (piece.begin >= end) return;
    MEMORY(piece.begin) = piece.offset;
    atomicOr(heads[piece.begin / 32u], 1u << (piece.begin % 32u));
    for (uint head = (piece.begin | 31u) + 1u; head < end; head += 32u) MEMORY(head) = piece.offset;
}

void gather_items(Thread thread, uint size, out Element items[ITEMS], out uint values[ITEMS]) {
    uint word = opaque(thread.index / 32u);
    uint flags_so_far = opaque(0xFFFFFFFFu >> (31u - thread.index % 32u));
    uint indices[ITEMS];
    FOR_EACH_ITEM(i) indices[i] = 0u;
    FOR_EACH_BATCH(batch, size) FOR_EACH_IN(i, batch) {
        uint head = word * 32u + uint(findMSB(heads[i * uint(GROUP_SIZE) / 32u + word] & flags_so_far));
        // No head was stored for an item past the bucket's end. Such an item loads the first element of GROUPED.
        uint offset = MEMORY(mix(0u, i * uint(GROUP_SIZE) + head, IS_AMONG(i, size)));
        indices[i] = mix(0u, offset + i * uint(GROUP_SIZE) + thread.index, IS_AMONG(i, size));
    }
    // Under a condition, each load would wait for the one before.
    FOR_EACH_ITEM(i) items[i] = load_grouped(indices[i], values[i]);
}
