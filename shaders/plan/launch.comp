// Writes indirect dispatch commands from counts that only the GPU knows, one command for each thread.
//
// Inputs:  COUNTERS has COUNTER_WORDS counters, of which COUNT_WORD is the number of elements. With p_takes_count this
//          kernel resets them, and sets that one to p_count, or with p_has_count_buffer to COUNT_BUFFER if that is less.
//          Each of p_command_count commands has a UNIFORM_ROW:
//              x: the counter of its units of work    y: the units that earlier dispatches take
//              z: the units of one group              w: the most groups
// Outputs: COMMANDS, COMMAND_WORDS apart, and with p_reports_count the number of elements in REPORT
// Shared:  none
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
        uvec4 launch = UNIFORM_ROW(thread);
        uint units = takes_count ? count : COUNTERS(launch.x);
        uint command = thread * COMMAND_WORDS;
        COMMANDS(command) = min(divide_up(units - min(launch.y, units), launch.z), launch.w);
        COMMANDS(command + 1u) = 1u;
        COMMANDS(command + 2u) = 1u;
    }
}
