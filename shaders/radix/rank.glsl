// rank_safely, and rank_optimistically where the tuning asks for it. Both leave each element's rank among its
// row's elements of the same digit in the row's half of `slots`, and the row's counts in the counters.
#include "radix/counters.glsl"

#if RANKING == RANKING_BARRIERS
#include "radix/rank_barriers.glsl"
#else
#include "radix/rank_ballots.glsl"
#endif

#if RANKING == RANKING_ATOMICS
#include "radix/rank_atomics.glsl"
#endif
