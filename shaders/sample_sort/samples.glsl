// Each sample comes from its own stratum of the input, so the samples' numbers rise with their positions. While they
// are ranked, the number stands in for the position.
// Inputs: p_sample_stride and p_longer_strata, as `pick_from_stratum` takes them, and p_oversampling
#include "sample_sort/random.glsl"
#include "sample_sort/splitters.glsl"

uint sample_position(uint number) {
    return pick_from_stratum(number, p_sample_stride, p_longer_strata);
}

// Every p_oversampling-th sample is a splitter.
void offer_as_splitter(uint rank, Key key, uint number) {
    if (rank % p_oversampling == 0u) store_splitter(rank / p_oversampling, Element(key, sample_position(number)));
}
