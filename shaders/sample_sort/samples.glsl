// Each sample comes from its own stretch of the input, so their numbers rise with their positions. While samples are
// ranked, the number stands in for the position.
#include "sample_sort/random.glsl"
#include "sample_sort/splitters.glsl"

uint sample_position(uint number) {
    return pick_from_stretch(number, p_sample_stride, p_longer_stretches);
}

// Every p_oversampling-th sample is a splitter.
void offer_as_splitter(uint rank, Element ranked) {
    if (rank % p_oversampling == 0u) store_splitter(rank / p_oversampling, Element(ranked.key, sample_position(ranked.position)));
}
