// Stores the key of each sample, one for each thread. Every group of sample.comp loads all the samples, and would
// otherwise call a user's key function for them again.
//
// Inputs:  the key loader, and p_samples, their number
// Outputs: DRAWN, with the keys as a buffer would hold them. A dropped sample gets the greatest.
// Shared:  none
#include "include/group.glsl"
#include "sample_sort/samples.glsl"

void main() {
    uint number = group_index() * uint(GROUP_SIZE) + invocation_index();
    if (number >= p_samples) return;
    Division division = division_of(element_count());
    uint position = sample_position(division, number);
    Key key = to_stored(GREATEST.key);
    Key loaded;
    if (position < division.count && load_key_of(position, loaded)) key = finish_key(loaded);
    KEY_INTO(DRAWN, number * uint(KEY_WORDS), key);
}
