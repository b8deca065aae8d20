// The last kernel of a radix select. Each group sorts GROUP_CANDIDATES of the candidates by counting. It then counts how
// many of all candidates fall into each gap between its own, which gives their ranks, and writes those that are wanted.
//
// Inputs:  CANDIDATES, COLLECTED and MOST_CANDIDATES, from collect.comp
// Outputs: TARGET_KEYS, and with HAS_VALUES the positions in TARGET_VALUES
// Shared:  own_ranks, then own_sorted, then gap_sizes are filled, each in a phase of its own.
#include "radix_select/elements.glsl"

#if GROUP_CANDIDATES * GROUP_CANDIDATES % GROUP_SIZE != 0
#error "Every thread compares the same number of pairs."
#endif

const uint OWN = uint(GROUP_CANDIDATES);

shared Element own_sorted[OWN];
shared uint own_ranks[OWN];
// Word n counts the candidates that are less than own_sorted[n], and than none before it.
shared uint gap_sizes[OWN];

// Candidates past the end are greater than all real ones, and still differ from each other.
Element candidate(uint number, uint candidates) {
    Element element = ELEMENT_FROM(CANDIDATES, min(number, candidates - 1u));
    uint is_past = sign_mask(candidates - 1u - number);
    return Element(element.key | is_past, (element.position & ~is_past) | (~number & is_past));
}

void count_into_gap(Element other) {
    uint gap = 0u;
    for (uint half_size = OWN / 2u; half_size != 0u; half_size /= 2u)
        gap += half_size * uint(!element_less(other, own_sorted[gap + half_size - 1u]));
    if (element_less(other, own_sorted[gap])) atomicAdd(gap_sizes[gap], 1u);
}

void main() {
    uint thread = invocation_index();
    uint candidates = min(COLLECTED(0u), MOST_CANDIDATES);
    uint first = group_index() * OWN;
    if (first >= candidates) return;
    Element own = candidate(first + thread % OWN, candidates);
    uint lesser = 0u;
    for (uint pair = 0u; pair < OWN * OWN; pair += uint(GROUP_SIZE))
        lesser += uint(element_less(candidate(first + (pair + thread) / OWN, candidates), own));
    // The candidate lacks the bits that are not compared.
    Key stored = load_stored(min(own.position, p_count - 1u));
    if (thread < OWN) own_ranks[thread] = gap_sizes[thread] = 0u;
    barrier(); // The counts are zero before anyone adds.
    atomicAdd(own_ranks[thread % OWN], lesser);
    barrier(); // The ranks among the group's own are complete before they are used.
    if (thread < OWN) own_sorted[own_ranks[thread]] = own;
    barrier(); // The group's own are sorted before anyone searches them.

    for (uint at = thread; at < candidates; at += uint(GROUP_SIZE * ITEMS)) {
        Element others[ITEMS];
        FOR_EACH_ITEM(i) others[i] = candidate(at + i * uint(GROUP_SIZE), candidates);
        FOR_EACH_ITEM(i) count_into_gap(others[i]);
    }
    barrier(); // Every candidate is counted before the gaps are added up.

    if (thread >= OWN || first + thread >= candidates) return;
    uint rank = 0u;
    for (uint gap = 0u; gap < OWN; ++gap) rank += gap_sizes[gap] * uint(gap <= own_ranks[thread]);
    if (rank >= wanted_count()) return;
    KEY_INTO(TARGET_KEYS, rank * uint(KEY_WORDS), stored);
#if HAS_VALUES
    TARGET_VALUES(rank) = own.position;
#endif
}
