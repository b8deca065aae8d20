// What instrument.cpp calls. It waits for nothing. twin_shader.hpp describes the events.
layout(std430, binding = WATCH_LOG_BINDING) buffer WatchLog {
    uint watch_count;
    uint watch_capacity;
    uint watch_was_cut_short;
    // The last of `watch_capacity + 1` entries takes those that do not fit.
    uvec4 watch_events[];
};

// A dispatch runs in batches of groups, so that each batch's events fit the log.
uniform uvec3 watch_group_counts;
uniform uint watch_first_group;
// The bytes of each bound range, or the width, height and depth of an image.
uniform uvec3 watch_sizes[WATCH_BLOCKS];
// The compiler cannot know that it stays 0.
uniform uint watch_zero;

// The first access past a local array or a uniform block, as an event's site and offset. These accesses are many and
// cannot race, so only this one is logged, at the end.
uvec2 watch_stray = uvec2(0u);

uvec3 watch_group_id() {
    uint group = watch_first_group + gl_WorkGroupID.x;
    uint row = group / watch_group_counts.x;
    return uvec3(group % watch_group_counts.x, row % watch_group_counts.y, row / watch_group_counts.y);
}

uvec3 watch_global_id() {
    return watch_group_id() * WATCH_GROUP_SIZE + gl_LocalInvocationID;
}

void watch_log(uint site, uint offset, uint detail) {
    uint entry = min(atomicAdd(watch_count, 1u), watch_capacity);
    watch_events[entry] = uvec4(site, gl_WorkGroupID.x << 12u | gl_LocalInvocationIndex, offset, detail);
}

// A place is an offset, a block, and 0. After an index out of bounds it is that index, the block, and which
// subscript it was.
uvec3 watch_index(uvec3 place, uint index, uint limit, uint stride, uint block_stride, uint subscript) {
    uvec3 next = index < limit ? place + index * uvec3(stride, block_stride, 0u) : uvec3(index, place.y, subscript);
    return place.z == 0u ? next : place;
}

bool watch_in_array(uvec3 place) {
    return place.z == 0u;
}

bool watch_in_range(uvec3 place, uint extent) {
    return place.z == 0u && place.x + extent <= watch_sizes[place.y].x;
}

// The place of an image becomes that of a texel.
uvec3 watch_texel(uvec3 place, ivec3 texel) {
    uvec3 at = uvec3(texel);
    uvec3 end = watch_sizes[place.y];
    uvec3 next = uvec3(at.x + end.x * (at.y + end.y * at.z), place.y, all(lessThan(at, end)) ? 0u : WATCH_OUTSIDE_IMAGE);
    return place.z == 0u ? next : place;
}

void watch_access(uint site, uvec3 place, uint value) {
    watch_log(place.y << 24u | place.z << 16u | site, place.x, value);
}

void watch_uniform(uint site, uvec3 place, uint extent) {
    bool is_first = watch_stray.x == 0u && !watch_in_range(place, extent);
    watch_stray = is_first ? uvec2(place.y << 24u | place.z << 16u | site, place.x) : watch_stray;
}

// Returns an index that is safe to use.
uint watch_local_index(uint site, uint index, uint limit) {
    watch_stray = watch_stray.x == 0u && index >= limit ? uvec2(1u << 16u | site, index) : watch_stray;
    return min(index, limit - 1u);
}

#define watch_read_counter atomicCounter

void watch_barrier(uint position) {
    watch_log(WATCH_BARRIER, position, 0u);
}

void watch_fence(uint memories, uint scope) {
    watch_log(WATCH_FENCE, memories, scope);
}

void watch_lane() {
#if defined(WATCH_KHR)
    watch_log(WATCH_LANE, subgroupBroadcastFirst(gl_LocalInvocationIndex), gl_SubgroupInvocationID);
#elif defined(WATCH_ARB)
    watch_log(WATCH_LANE, readFirstInvocationARB(gl_LocalInvocationIndex), gl_SubGroupInvocationARB);
#endif
}

void watch_meeting() {
#if defined(WATCH_KHR)
    uvec2 lanes = subgroupBallot(true).xy;
#elif defined(WATCH_ARB)
    uvec2 lanes = unpackUint2x32(ballotARB(true));
#else
    uvec2 lanes = uvec2(0u);
#endif
    watch_log(WATCH_MEETING, lanes.x, lanes.y);
}

// llvmpipe takes many times as long to compile a twin whose loops it can unroll.
bool watch_loop_test(bool goes_on) {
#ifdef WATCH_ROLLED_LOOPS
    return uint(goes_on) != watch_zero;
#else
    return goes_on;
#endif
}

void watch_end() {
    if (watch_stray.x != 0u) watch_log(watch_stray.x, watch_stray.y, 0u);
#ifdef WATCH_LOOP_LIMIT
    // After 65,535 iterations in all, llvmpipe ends each loop at its first. The log then tells a false story.
    uint rounds = 0u;
    while (rounds < 2u + watch_zero)
        rounds = rounds * rounds + 1u;
    if (rounds != 2u) watch_was_cut_short = 1u;
#endif
}
