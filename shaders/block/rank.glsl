// Radix ranking, like CUB's BlockRadixRankMatch. A key's rank is the number of earlier keys in its subgroup's part of
// the tile that have the same digit. Every ranking function needs cleared counters, and leaves the subgroup's counts
// in them. rank_safely is always stable. A word of `ranks` holds the rank in the 16 bits at counter_shift(thread), and
// find_slots drops its other half.
// Inputs: with RANKS_BY_ATOMICS there is also rank_optimistically, which is faster but must be checked.
#include "block/counters.glsl"

#if MIN_WIDTH == 0
#include "block/rank_barriers.glsl"
#else
#include "block/rank_ballots.glsl"
#endif

#if RANKS_BY_ATOMICS
#include "block/rank_atomics.glsl"
#endif
