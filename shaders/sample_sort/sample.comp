// Draws the samples, and ranks p_coarse_samples of them. If those are all, it writes the splitters. Otherwise it stores
// all the samples, and cuts their range into intervals, which split.comp sorts.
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

uint number_of_coarse(uint coarse) {
    return pick_from_stratum(coarse, p_coarse_stride, 0u);
}

Loaded load_sample(uint number, uint count) {
    bool is_drawn = p_is_drawn != 0u;
    return load_element(mix(sample_position(number), number, is_drawn), mix(count, p_count, is_drawn));
}

void store_sample(uint thread, uint count) {
    uint number = group_index() * p_group_stores + thread;
    if (thread >= p_group_stores || number >= p_stored_samples) return;
    Key key = compared_key(ordered_key(load_sample(number, count)));
    KEY_INTO(SAMPLES, number * uint(KEY_WORDS), key);
}

void main() {
    uint thread = invocation_index();
    uint count = element_count();
    Loaded drawn[ITEMS];
    // Groups that only store samples all load the same one, which costs nothing.
    uint last_coarse = group_index() * GROUP_KEYS < p_coarse_samples ? p_coarse_samples - 1u : 0u;
    uint coarse = thread; // See `load_keys` in partition.comp.
    FOR_EACH_ITEM(i) {
        drawn[i] = load_sample(number_of_coarse(min(coarse, last_coarse)), count);
        coarse += uint(GROUP_SIZE);
    }
    store_sample(thread, count);
    if (last_coarse == 0u) return;
    FOR_EACH_ITEM(i) all_keys[i * uint(GROUP_SIZE) + thread] = compared_key(ordered_key(drawn[i]));
    uint rank = rank_own_slot(p_coarse_samples);

    if (thread >= GROUP_KEYS || own_slot() >= p_coarse_samples) return;
    uint number = number_of_coarse(own_slot());
    if (p_stored_samples == 0u) {
        offer_as_splitter(rank, all_keys[own_slot()], number);
    } else if (rank % p_coarse_per_interval == 0u) {
        BOUNDS(rank / p_coarse_per_interval) = number;
    }
}
