// GLOBAL_COUNTS holds two sets of p_values counters, and then a selector. count.comp adds to one set, clears the other
// and flips the selector. So the next finds its set zero, whether or not the rest of the sort has run.
//
// Selector: [the set that is zero:1][groups that have arrived:31]
#define SELECTOR GLOBAL_COUNTS(2u * p_values)
const uint SELECTOR_FLIP = 0x80000000u;

uint filled_set() {
    return 1u - SELECTOR / SELECTOR_FLIP;
}
