// Ranks a few thousand samples, a multiple of 4, by counting: every group loads them all, and ranks GROUP_SAMPLES.
// If there are more samples than that, these are a coarse choice of them, and split.comp ranks the rest.
#include "sample_sort/samples.glsl"
#include "include/group.glsl"

shared Key keys[GROUP_SIZE * ITEMS];
shared uint ranks[GROUP_SAMPLES];

uint number_of_coarse(uint coarse) {
    return pick_from_stretch(coarse, p_coarse_stride, 0u);
}

struct Sample {
    Key loaded;
    uint kept;
};

Sample load_sample(uint number, uint count) {
    uint position = sample_position(number);
    Key loaded;
    bool kept = load_key_of(min(position, p_count - 1u), loaded);
    return Sample(loaded, uint(all(bvec2(kept, position < count))));
}

// Dropped elements come last, so the buckets before them are as full as ever and the others stay empty.
Key key_of(Sample drawn) {
    return drawn.kept != 0u ? compared_key(to_ordered(stored_key(drawn.loaded))) : GREATEST.key;
}

void main() {
    uint thread = invocation_index();
    uint count = element_count();

    Sample drawn[ITEMS];
    uint coarse = thread; // See `load_keys` in group.comp.
    FOR_EACH_ITEM(i) {
        drawn[i] = load_sample(number_of_coarse(min(coarse, p_coarse_samples - 1u)), count);
        coarse += uint(GROUP_SIZE);
    }
    uint number = group_index() * p_group_stores + thread;
    if (thread < p_group_stores && number < p_stored_samples) {
        Key key = key_of(load_sample(number, count));
        KEY_INTO(SAMPLES, number * uint(KEY_WORDS), key);
    }
    FOR_EACH_ITEM(i) keys[i * uint(GROUP_SIZE) + thread] = key_of(drawn[i]);
    if (thread < GROUP_SAMPLES) ranks[thread] = 0u;
    barrier(); // All samples are there, and the ranks zero, before anyone counts.

    uint own = group_index() * GROUP_SAMPLES + thread % GROUP_SAMPLES;
    Element ranked = Element(keys[min(own, p_coarse_samples - 1u)], own);
    uint before = 0u;
    for (uint first = thread / GROUP_SAMPLES * 4u; first < p_coarse_samples; first += uint(GROUP_SIZE) / GROUP_SAMPLES * 4u)
        for (uint i = 0u; i < 4u; ++i) before += uint(element_less(Element(keys[first + i], first + i), ranked));
    atomicAdd(ranks[thread % GROUP_SAMPLES], before);
    barrier(); // Every part of a rank is added before it is read.

    if (thread >= GROUP_SAMPLES || own >= p_coarse_samples) return;
    uint rank = ranks[thread];
    ranked.position = number_of_coarse(own);
    if (p_stored_samples == 0u) {
        offer_as_splitter(rank, ranked);
    } else if (rank % p_coarse_per_interval == 0u) {
        BOUNDS(rank / p_coarse_per_interval) = ranked.position;
    }
}
