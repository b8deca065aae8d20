// Each sample comes from its own stratum of the input, so the samples' numbers rise with their positions. While they
// are ranked, the number stands in for the position.
// Inputs: p_sample_stride and p_longer_strata, as `pick_from_stratum` takes them, and p_oversampling
#include "sample_sort/random.glsl"
#include "sample_sort/splitters.glsl"

uint sample_position(Division division, uint number) {
    return pick_from_stratum(number, mix(p_sample_stride, p_low_stride, division.is_low), mix(p_longer_strata, 0u, division.is_low));
}

// Samples at evenly spaced ranks are the splitters.
void offer_as_splitter(Division division, uint rank, Key key, uint number) {
    uint spacing = mix(p_oversampling, LOW_OVERSAMPLING, division.is_low);
    if (rank % spacing == 0u) store_splitter(rank / spacing, Element(key, sample_position(division, number)));
}
