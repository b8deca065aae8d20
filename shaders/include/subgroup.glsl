// Subgroup (warp) operations over the KHR or the ARB extension. Call them all in group-uniform control flow.
// A mask of lanes has 64 bits: lanes 0-31 in x, and 32-63 in y.
// Inputs, which every step has: SUBGROUP_API, SUBGROUP_ARITHMETIC, and SHUFFLE_WIDTH. Unless that is 0, it is
//     the width of every subgroup, and sums are built from shuffles.
#include "include/group.glsl"

uint count_lanes(uvec2 lanes) {
    return uint(bitCount(lanes.x) + bitCount(lanes.y));
}

#if SUBGROUP_API == SUBGROUP_API_KHR

uvec2 subgroup_ballot(bool vote) {
    uvec2 lanes = subgroupBallot(vote).xy;
    // At this width the high word is always 0, and saying so lets the compiler drop its bit counts.
    if (SHUFFLE_WIDTH == 32) lanes.y = 0u;
    return lanes;
}
uint subgroup_lane() {
    return gl_SubgroupInvocationID;
}
uvec2 subgroup_lanes_below() {
    return gl_SubgroupLtMask.xy;
}
// This only orders memory: it takes a subgroup operation beside it to make the lanes wait for each other.
// subgroupBarrier() would do both, but NVIDIA makes that a device-wide fence.
void subgroup_order_shared_memory() {
    subgroupMemoryBarrierShared();
}
// Returns this subgroup's number in its group, and the number of subgroups.
uvec2 subgroup_number() {
    return uvec2(gl_SubgroupID, gl_NumSubgroups);
}

#if SHUFFLE_WIDTH != 0
uint subgroup_inclusive_sum(uint value) {
    for (uint lanes = 1u; lanes < uint(SHUFFLE_WIDTH); lanes *= 2u)
        value += mix(0u, subgroupShuffleUp(value, lanes), subgroup_lane() >= lanes);
    return value;
}
uint subgroup_sum(uint value) {
    for (uint lanes = 1u; lanes < uint(SHUFFLE_WIDTH); lanes *= 2u) value += subgroupShuffleXor(value, lanes);
    return value;
}
#elif SUBGROUP_ARITHMETIC
uint subgroup_inclusive_sum(uint value) {
    return subgroupInclusiveAdd(value);
}
uint subgroup_sum(uint value) {
    return subgroupAdd(value);
}
#endif

#else

uvec2 subgroup_ballot(bool vote) {
    return unpackUint2x32(ballotARB(vote));
}
uint subgroup_lane() {
    return gl_SubGroupInvocationARB;
}
uvec2 subgroup_lanes_below() {
    uint lane = subgroup_lane();
    return lane < 32u ? uvec2((1u << lane) - 1u, 0u) : uvec2(0xFFFFFFFFu, (1u << (lane - 32u)) - 1u);
}
// ARB_shader_ballot specifies lockstep, so only the compiler's reordering is left to prevent.
void subgroup_order_shared_memory() {
    memoryBarrierShared();
}

shared uint subgroups_numbered;

// The extension does not number subgroups, so each one draws a number.
uvec2 subgroup_number() {
    if (invocation_index() == 0u) subgroups_numbered = 0u;
    barrier(); // The counter is zero before anyone draws.
    uint number = 0u;
    if ((subgroup_ballot(true) & subgroup_lanes_below()) == uvec2(0u)) number = atomicAdd(subgroups_numbered, 1u);
    number = readFirstInvocationARB(number);
    barrier(); // Every subgroup has drawn, so the counter is the total.
    return uvec2(number, subgroups_numbered);
}

#endif
