// Draws the samples, and ranks p_coarse_samples of them. If those are all, as for a low count, it writes the
// splitters. Otherwise it stores them all, and cuts their range into intervals, which split.comp sorts.
//
// Inputs:  the key loader, and p_coarse_stride, the length of the strata from which the ranked samples come
//          p_is_drawn: the loader reads the keys that draw.comp has stored, by the samples' numbers
// Outputs: SPLITTERS, or else p_stored_samples keys in SAMPLES, p_group_stores from each group, and in BOUNDS the
//          number of every p_coarse_per_interval-th ranked sample
// Shared:  see enumeration.glsl
//
// A sample that the key loader drops gets the greatest key. So the kept elements fill fewer buckets, of the usual
// size. Buckets whose splitter is a dropped sample stay empty, unless kept elements have that key too.
#include "sample_sort/enumeration.glsl"
#include "sample_sort/samples.glsl"

uint number_of_coarse(Division division, uint coarse) {
    return pick_from_stratum(coarse, mix(p_coarse_stride, 1u, division.is_low), 0u);
}

Loaded load_sample(Division division, uint number) {
    bool is_drawn = p_is_drawn != 0u;
    return load_element(mix(sample_position(division, number), number, is_drawn), mix(division.count, p_count, is_drawn));
}

void store_sample(Division division, uint thread) {
    uint number = group_index() * p_group_stores + thread;
    if (thread >= p_group_stores || number >= p_stored_samples) return;
    Key key = compared_key(ordered_key(load_sample(division, number)));
    KEY_INTO(SAMPLES, number * uint(KEY_WORDS), key);
}

void main() {
    uint thread = invocation_index();
    Division division = division_of(element_count());
    uint ranked = mix(p_coarse_samples, p_low_buckets * LOW_OVERSAMPLING, division.is_low);
    Loaded drawn[ITEMS];
    // Groups that only store samples all load the same one, which costs nothing.
    uint last_coarse = group_index() * GROUP_KEYS < ranked ? ranked - 1u : 0u;
    uint coarse = thread; // See `load_keys` in partition.comp.
    FOR_EACH_ITEM(i) {
        drawn[i] = load_sample(division, number_of_coarse(division, min(coarse, last_coarse)));
        coarse += uint(GROUP_SIZE);
    }
    if (!division.is_low) store_sample(division, thread);
    if (last_coarse == 0u) return;
    FOR_EACH_ITEM(i) all_keys[i * uint(GROUP_SIZE) + thread] = compared_key(ordered_key(drawn[i]));
    uint rank = rank_own_slot(ranked);

    if (thread >= GROUP_KEYS || own_slot() >= ranked) return;
    uint number = number_of_coarse(division, own_slot());
    if (p_stored_samples == 0u || division.is_low) {
        offer_as_splitter(division, rank, all_keys[own_slot()], number);
    } else if (rank % p_coarse_per_interval == 0u) {
        BOUNDS(rank / p_coarse_per_interval) = number;
    }
}
