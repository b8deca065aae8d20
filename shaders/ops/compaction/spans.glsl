// A stream compaction is a reduce-then-scan whose spans reach up to the cap p_count. The first kernel, cull.comp, writes
// a bit for each element to MASKS, and each span's number of kept elements to SUMS.
#include "scan/span.glsl"

// A tile has one word of MASKS for each thread.
const uint TILE_SIZE = 32u * uint(GROUP_SIZE);
