// A thread's subgroup and lane. The width is measured, since drivers report widths that they do not run.
// Inputs: MIN_WIDTH is the narrowest subgroup that shared memory is sized for, and with FIXED_WIDTH the only width.
//     With a MIN_WIDTH of 0 the kernel uses no subgroup operation, and 16 consecutive threads count as a subgroup.
#include "include/group.glsl"

struct Thread {
    uint subgroup;
    uint lane;
    uint width;
    uint index; // subgroup * width + lane
};

bool is_last_thread(Thread thread) {
    return thread.index == uint(GROUP_SIZE) - 1u;
}

#if MIN_WIDTH == 0

const uint MAX_SUBGROUPS = uint(GROUP_SIZE) / 16u;

bool this_thread(out Thread thread) {
    uint index = invocation_index();
    thread = Thread(index / 16u, index % 16u, 16u, index);
    return true;
}

#else

#include "include/subgroup.glsl"

const uint MAX_SUBGROUPS = uint(GROUP_SIZE) / uint(MIN_WIDTH);

// Returns false in the whole group if the width is not one that the kernel was built for. The kernel must then do
// nothing, which its self-check reports.
bool this_thread(out Thread thread) {
    uvec2 lanes = subgroup_ballot(true);
    uvec2 number = subgroup_number();
    uint width = count_lanes(lanes);
    uint lane = count_lanes(lanes & subgroup_lanes_below());
    if (FIXED_WIDTH != 0) width = uint(MIN_WIDTH);
    thread = Thread(number.x, lane, width, number.x * width + lane);
    if (FIXED_WIDTH != 0) return number.y == MAX_SUBGROUPS && count_lanes(lanes) == width;
    // The product falls short if a subgroup has more lanes than a mask holds.
    return number.y <= MAX_SUBGROUPS && number.y * width == uint(GROUP_SIZE);
}

#endif
