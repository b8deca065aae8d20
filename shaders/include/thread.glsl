// An invocation's place in its group. A row is a subgroup, measured here and never taken from the driver's
// reported size, or without subgroups any 16 consecutive invocations.
#include "include/group.glsl"

struct Thread {
    uint row;
    uint lane;
    uint width;
    uint index; // row * width + lane
};

#if MIN_WIDTH == 0

const uint MAX_ROWS = uint(GROUP_SIZE) / 16u;

bool this_thread(out Thread thread) {
    uint index = invocation_index();
    thread = Thread(index / 16u, index % 16u, 16u, index);
    return true;
}

#else

#include "include/subgroup.glsl"

const uint MAX_ROWS = uint(GROUP_SIZE) / uint(MIN_WIDTH);

// False in the whole group if subgroups are narrower than shared memory was sized for, or not of the fixed width.
// The kernel then does nothing, which its self-check reports.
bool this_thread(out Thread thread) {
    uvec2 lanes = subgroup_ballot(true);
    uvec2 number = subgroup_number();
    uint width = count_lanes(lanes);
    uint lane = count_lanes(lanes & subgroup_lanes_below());
    if (FIXED_WIDTH != 0) width = uint(MIN_WIDTH);
    thread = Thread(number.x, lane, width, number.x * width + lane);
    return FIXED_WIDTH != 0 ? number.y == MAX_ROWS && count_lanes(lanes) == width : number.y <= MAX_ROWS;
}

#endif
