// Decides from the histograms what each onesweep scatter does. A digit that is the same in every key needs no pass.
// The result must still end in the target and not in the alternate buffer, so one such pass may become a copy.
//
// Inputs:  p_every_pass          forbids skipping a pass
//          p_reads_alternate     the input lies in the alternate buffer, or stands in for it
//          p_has_both_sources    the input lies in both buffers, so no pass has to copy
//          p_keeps_source        the input lies in a third buffer, which only the first pass has bound
//          p_generates_values    the values are the elements' positions, which some pass has to write
//          p_wants_keys          without it, the last pass writes only the values
//          p_local_sort_tile     the tile of local_sort.comp, or 0 if the plan has no local sort
// Outputs: PASS_FLAGS, a word for each scatter. For the hybrid sort, TOP_FLAGS for its two scatters, LOCAL_SORT_PLAN,
//          and IS_SORTED, which is set in advance and which the local sort clears if it gives up.
#include "include/key.glsl"
#include "onesweep/pass_flags.glsl"

// Each pass has [greatest count of any digit value:24][that value:8]. Large counts lose their low bits to fit, so
// these are only hints, and no result depends on them.
shared uint largest_counts[4 * KEY_WORDS + 1];

uint count_hint(uint total, uint count) {
    return total >> (max(findMSB(count), 23) - 23);
}

float largest_share(uint pass, uint count) {
    return float(largest_counts[pass] >> DIGIT_BITS) / float(count_hint(count, count));
}

uint digit_flags(uint pass, uint count) {
    uint dominant = PASS_HAS_DOMINANT_DIGIT | (largest_counts[pass] % RADIX) << PASS_DOMINANT_DIGIT_SHIFT;
    return pass << PASS_INDEX_SHIFT | (largest_share(pass, count) > 0.25 ? dominant : 0u);
}

// If the top four digits that vary look evenly spread, passes over the top two leave only short runs of equal top
// digits, and local_sort.comp can finish the sort. Returns whether this hybrid sort will be tried.
bool write_top_flags(bool writes, uint sorting, uint count) {
    uint top = uint(max(findMSB(sorting), 3));
    float longest_run = float(count) * largest_share(top, count) * largest_share(top - 1u, count);
    // A tile must reach this far past its span to hold the end of its last run.
    uint overhang = uint(min(longest_run, float(p_local_sort_tile)) * 1.2) + 96u;
    bool tries = sorting >> (top - 3u) == 15u && overhang <= p_local_sort_tile / 2u &&
                 largest_share(top - 2u, count) < 1.0 / 64.0 && largest_share(top - 3u, count) < 1.0 / 16.0;
    if (!writes) return tries;

    uint generates = p_generates_values != 0u ? PASS_GENERATES : 0u;
    TOP_FLAGS(0u) = tries ? PASS_SORT | generates | digit_flags(top - 1u, count) : 0u;
    TOP_FLAGS(1u) = tries ? PASS_SORT | PASS_FROM_ALTERNATE | PASS_ODD | digit_flags(top, count) : 0u;
    LOCAL_SORT_PLAN(LOCAL_SORT_SPAN) = tries ? (p_local_sort_tile - overhang) & ~31u : 0u;
    LOCAL_SORT_PLAN(LOCAL_SORT_BIT) = p_begin_bit + (top - 3u) * DIGIT_BITS;
    IS_SORTED(0u) = uint(tries);
    return tries;
}

// Bit p of each mask stands for pass p. The plan has one more scatter than digits, if all of them together would
// end in the alternate buffer.
void write_pass_flags(uint pass, uint constant_passes, uint count) {
    uint sorting = low_bits(pass_count()) & ~(p_every_pass != 0u ? 0u : constant_passes);
    // If the local sort gives up, the passes go on from its result, or start again from a source that is kept.
    bool follows_local_sort = write_top_flags(pass == 0u, sorting, count) && p_keeps_source == 0u;
    bool generates = !follows_local_sort && p_generates_values != 0u;
    // Some pass has to write the indices, and only the first can read a source that is kept.
    if ((sorting == 0u && generates) || p_keeps_source != 0u) sorting |= 1u;
    uint reads_alternate = mix(p_reads_alternate, uint(bitCount(sorting)) % 2u, p_has_both_sources != 0u);
    bool ends_in_alternate = ((uint(bitCount(sorting)) + reads_alternate) & 1u) != 0u;
    uint copying = ends_in_alternate ? 1u << findLSB(~sorting) : 0u;

    uint earlier_sorts = uint(bitCount(sorting & low_bits(pass)));
    uint earlier_moves = earlier_sorts + uint(bitCount(copying & low_bits(pass)));
    PASS_FLAGS(pass) = (sorting >> pass & 1u) * PASS_SORT | (copying >> pass & 1u) * PASS_COPY |
                        (earlier_moves + reads_alternate) % 2u * PASS_FROM_ALTERNATE | earlier_sorts % 2u * PASS_ODD |
                        uint(generates && earlier_moves == 0u) * PASS_GENERATES |
                        uint(p_wants_keys == 0u && (sorting | copying) >> pass == 1u) * PASS_OMITS_KEYS | digit_flags(pass, count);
}
