// In the first pass over a key loader's keys, this moves a tile's dropped elements behind its kept ones. They become
// padding, so the rest of the pass sees a short tile. Only a step with DROPS_KEYS gets it, and that has subgroups.
// Outputs: with p_reports_count, KEPT_COUNT is copied to REPORT, for which the histogram has no binding left.
// Shared:  `kept_before`, and tile_memory for the exchange
#include "block/scatter_tile.glsl"
#include "onesweep/pass_flags.glsl"

void report_kept_count() {
#ifdef DROPS_KEYS
    if (p_reports_count != 0u && group_index() == 0u && invocation_index() == 0u) REPORT(0u) = KEPT_COUNT(0u);
#endif
}

#ifdef DROPS_KEYS

// The tile's kept elements before each subgroup, and then all of them.
shared uint kept_before[MAX_SUBGROUPS + 1u];

// Returns the number of kept elements. The whole group calls it, once tile_memory is free.
uint drop_keys(Thread thread, Tile tile, inout Key keys[ITEMS], inout uint values[ITEMS]) {
    if (thread.index <= MAX_SUBGROUPS) kept_before[thread.index] = 0u;
    barrier(); // The sums are zero before anyone adds to them.

    uint kept = 0u;
    uint in_subgroup = 0u;
    uint slots[ITEMS];
    FOR_EACH_ITEM(i) {
        bool is_kept = all(bvec2(keys[i] != to_ordered(DROPPED_KEY), position_of(tile, i) < tile.size));
        uvec2 lanes = subgroup_ballot(is_kept);
        slots[i] = in_subgroup + count_lanes(lanes & subgroup_lanes_below());
        in_subgroup += count_lanes(lanes);
        kept |= uint(is_kept) << i;
    }
    for (uint later = thread.subgroup + 1u + thread.lane; later <= MAX_SUBGROUPS; later += thread.width)
        atomicAdd(kept_before[later], in_subgroup);
    barrier(); // Every subgroup is added before the sums are read.

    uint size = opaque(kept_before[MAX_SUBGROUPS]);
    if (size == tile.size) return size;
    uint first_slot = kept_before[thread.subgroup];
    FOR_EACH_ITEM(i) {
        bool is_kept = (kept >> i & 1u) != 0u;
        uint slot = first_slot + slots[i];
        // A driver whose ballots are wrong must fail its self-check, not write outside shared memory.
        slots[i] = min(mix(size + position_of(tile, i) - slot, slot, is_kept), TILE_SIZE - 1u);
        keys[i] = mix(0xFFFFFFFFu, keys[i], is_kept);
    }
    exchange_keys(tile, slots, keys);
#if HAS_VALUES
    exchange_words(tile, slots, values);
#endif
    barrier(); // The exchange is read before the digit counters take its place.
    return size;
}

// Later tiles have elements too, so the padding must not count towards their offsets.
PerDigit without_padding(Thread thread, PerDigit counts, uint size, Digit digit) {
    for (uint j = 0u; j < OWNED_DIGITS; ++j)
        if (owned_digit(thread, j) == digit.mask) counts.of[j] -= TILE_SIZE - size;
    return counts;
}

#endif
