// The subgroup built-ins of EMULATED_API for EMULATED_WIDTH lanes, from shared memory and barriers.
// Operations take turns with two sets of words, so one barrier each keeps a write from the last one's reads.
#include "include/group.glsl"

#undef SUBGROUP_API
#define SUBGROUP_API EMULATED_API
#undef SUBGROUP_ARITHMETIC
#define SUBGROUP_ARITHMETIC (EMULATED_API == SUBGROUP_API_KHR)

#define EMULATED_THREAD permuted(gl_LocalInvocationIndex, uint(GROUP_SIZE), LANE_PERMUTATION)
#define EMULATED_LANE (EMULATED_THREAD % uint(EMULATED_WIDTH))
#define EMULATED_SUBGROUP (EMULATED_THREAD / uint(EMULATED_WIDTH))

shared uint emulated_votes[2 * GROUP_SIZE / 32];
shared uint emulated_values[2 * GROUP_SIZE];
uint emulated_turn = 0u;
bool emulated_votes_are_written = false;

// The low `count` bits of 128.
uvec4 emulated_lanes(uint count) {
    uvec4 lanes;
    for (int word = 0; word < 4; ++word) lanes[word] = bitfieldInsert(0u, ~0u, 0, clamp(int(count) - 32 * word, 0, 32));
    return lanes;
}

uvec4 emulated_ballot(bool vote) {
    // No result needs this, but the simulator reports any use of an unwritten word.
    if (!emulated_votes_are_written) {
        if (EMULATED_THREAD < uint(emulated_votes.length())) emulated_votes[EMULATED_THREAD] = 0u;
        barrier();
    }
    emulated_votes_are_written = true;
    emulated_turn ^= uint(GROUP_SIZE);
    uint own = emulated_turn + EMULATED_THREAD;
    uint bit = 1u << (own % 32u);
    // Each lane sets or clears its own bit, so the words need no clearing between votes.
    if (vote) atomicOr(emulated_votes[own / 32u], bit);
    else atomicAnd(emulated_votes[own / 32u], ~bit);
    // Once. Mesa unrolls no loop around one of unknown length, and llvmpipe is slow to compile many barriers.
    for (uint once = 0u; once < gl_NumWorkGroups.y; ++once) barrier();
    uint first = own - EMULATED_LANE;
    uvec4 lanes = uvec4(0u);
#if EMULATED_WIDTH > 32
    for (uint word = 0u; word < uint(EMULATED_WIDTH / 32); ++word) lanes[word] = emulated_votes[first / 32u + word];
#else
    lanes.x = bitfieldExtract(emulated_votes[first / 32u], int(first % 32u), EMULATED_WIDTH);
#endif
    return lanes;
}

// Returns where lane 0's value lies.
uint emulated_share(uint value) {
    emulated_turn ^= uint(GROUP_SIZE);
    emulated_values[emulated_turn + EMULATED_THREAD] = value;
    barrier();
    return emulated_turn + EMULATED_THREAD - EMULATED_LANE;
}

uint emulated_read(uint value, uint lane) {
    uint first = emulated_share(value);
    return emulated_values[first + lane];
}

uint emulated_sum(uint value, uint lanes) {
    uint first = emulated_share(value);
    uint sum = 0u;
    for (uint lane = 0u; lane < lanes; ++lane) sum += emulated_values[first + lane];
    return sum;
}

// The reported sizes are left undefined: drivers get them wrong, so no shader may read them.
#define emulated_gl_SubgroupID EMULATED_SUBGROUP
#define emulated_gl_NumSubgroups uint(GROUP_SIZE / EMULATED_WIDTH)
#define emulated_gl_SubgroupInvocationID EMULATED_LANE
#define emulated_gl_SubgroupLtMask emulated_lanes(EMULATED_LANE)
#define emulated_subgroupBallot(vote) emulated_ballot(vote)
#define emulated_subgroupBroadcastFirst(value) emulated_read(value, 0u)
#define emulated_subgroupShuffleUp(value, lanes) emulated_read(value, (EMULATED_LANE - (lanes)) % uint(EMULATED_WIDTH))
#define emulated_subgroupShuffleXor(value, mask) emulated_read(value, EMULATED_LANE ^ (mask))
#define emulated_subgroupAdd(value) emulated_sum(value, uint(EMULATED_WIDTH))
#define emulated_subgroupInclusiveAdd(value) emulated_sum(value, EMULATED_LANE + 1u)
#define emulated_subgroupExclusiveAdd(value) emulated_sum(value, EMULATED_LANE)
#define emulated_subgroupMemoryBarrierShared() memoryBarrierShared()

// ARB_shader_ballot has room for only 64 votes. They stay unpacked, since a driver may lack 64-bit integers.
#define emulated_gl_SubGroupInvocationARB EMULATED_LANE
#define emulated_ballotARB(vote) emulated_ballot(vote).xy
#define unpackUint2x32(lanes) (lanes)
#define emulated_readFirstInvocationARB(value) emulated_read(value, 0u)
