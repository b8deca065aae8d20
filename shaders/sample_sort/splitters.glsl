// Splitter n is the least element that bucket n may hold. SPLITTERS has a position and a key for each n from 1 up to
// the last bucket. The keys hold only their compared bits.
#include "sample_sort/division.glsl"
#include "sample_sort/element.glsl"

#define SPLITTER_WORD(n, word) ((n) * uint(KEY_WORDS + 1) + (word))

Element splitter(Division division, uint n) {
    uint stored = min(n, division.buckets - 1u);
    Element element = Element(KEY_FROM(SPLITTERS, SPLITTER_WORD(stored, 1u)), SPLITTERS(SPLITTER_WORD(stored, 0u)));
    if (n == 0u) element = LEAST;
    if (n >= division.buckets) element = GREATEST;
    return element;
}

void store_splitter(uint n, Element element) {
    SPLITTERS(SPLITTER_WORD(n, 0u)) = element.position;
    KEY_INTO(SPLITTERS, SPLITTER_WORD(n, 1u), element.key);
}
