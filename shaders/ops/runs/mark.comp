// Each group marks and counts the heads in its span of the keys.
//
// Outputs: MASKS, one for each ITEMS keys, and SUMS, the number of heads in each span
// Shared:  only that of scan/span.glsl
#include "ops/runs/keys.glsl"
#include "scan/span.glsl"

// The last key repeats past the end, so that no head lies there.
void load_keys(uint first, uint end, out Key keys[ITEMS]) {
    if (IS_NARROW != 0 || p_base_source % 4u != 0u || first + uint(ITEMS) > end) {
        FOR_EACH_ITEM(i) keys[i] = key_at(min(first + i, end - 1u));
        return;
    }
    for (uint q = 0u; q < QUADS * uint(KEY_WORDS); ++q) {
        uvec4 quad = AT(source_quads, (p_base_source + first * uint(KEY_WORDS)) / 4u + q);
#if KEY_WORDS == 1
        for (uint i = 0u; i < 4u; ++i) keys[4u * q + i] = quad[i];
#else
        keys[2u * q] = quad.xy;
        keys[2u * q + 1u] = quad.zw;
#endif
    }
}

uint mask_of_heads(uint first, uint end) {
    Key previous = key_at(max(first, 1u) - 1u);
    Key keys[ITEMS];
    load_keys(first, end, keys);
    uint mask = uint(first == 0u);
    FOR_EACH_ITEM(i) {
        mask |= uint(keys_differ(keys[i], previous)) << i;
        previous = keys[i];
    }
    return mask;
}

void main() {
    Thread thread;
    this_thread(thread);
    uint end = span_end(element_count());
    uint heads = 0u;
    for (uint first = span_begin() + thread.index * uint(ITEMS); first < end; first += TILE_SIZE) {
        uint mask = mask_of_heads(first, end);
        MASKS(first / uint(ITEMS)) = mask;
        heads += uint(bitCount(mask));
    }
    write_span_sum(thread, heads);
}
