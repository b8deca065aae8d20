// Decides from the histograms what each onesweep scatter does. A digit that is the same in every key needs no
// pass, but the result must still end on side 0, so one such pass may become a copy.
#include "include/key.glsl"
#include "include/state.glsl"

// Bit p of the masks stands for pass p. The plan has a spare last pass where an odd number would end on side 1.
void write_pass_orders(uint constant_passes, uint crowded_passes) {
    uint sorting = low_bits(pass_count()) & ~(p_every_pass != 0u ? 0u : constant_passes);
    // Some pass has to write the indices.
    if (sorting == 0u && p_generate_indices != 0u) sorting = 1u;
    bool ends_on_back = ((uint(bitCount(sorting)) + p_source_side) & 1u) != 0u;
    uint copying = ends_on_back ? 1u << findLSB(~sorting) : 0u;

    uint orders = (p_source_side != 0u ? PASS_FROM_BACK : 0u) | (p_generate_indices != 0u ? PASS_GENERATES : 0u);
    for (uint pass = 0u; pass <= pass_count(); ++pass) {
        uint bit = 1u << pass;
        uint action = (sorting & bit) != 0u ? PASS_SORT : (copying & bit) != 0u ? PASS_COPY : 0u;
        STATE(STATE_PASS_ORDERS + pass) = orders | action | ((crowded_passes & bit) != 0u ? PASS_CROWDED : 0u);
        if (action != 0u) orders = (orders ^ PASS_FROM_BACK) & ~PASS_GENERATES;
        if (action == PASS_SORT) orders ^= PASS_ODD;
    }
}
