// Sizes later dispatches from counts that only the GPU knows. The first launch of a sort also takes the count.
#include "include/group.glsl"

void main() {
    uint thread = invocation_index();
    bool takes_count = p_takes_count != 0u;
    uint count = p_count;
    if (!takes_count) count = COUNTERS(COUNT_WORD);
    else if (p_has_count_buffer != 0u) count = min(COUNT_BUFFER(0u), p_count);

    if (takes_count && thread < COUNTER_WORDS) COUNTERS(thread) = thread == COUNT_WORD ? count : 0u;
    if (p_reports_count != 0u && thread == 0u) REPORT(0u) = count;

    if (thread < p_command_count) {
        // x: the counter of the units of work. y: the units before this dispatch. z: those of a group. w: the most groups.
        uvec4 launch = UNIFORM_ROW(thread);
        uint units = takes_count ? count : COUNTERS(launch.x);
        uint command = thread * COMMAND_WORDS;
        COMMANDS(command) = min(divide_up(units - min(launch.y, units), launch.z), launch.w);
        COMMANDS(command + 1u) = 1u;
        COMMANDS(command + 2u) = 1u;
    }
}
