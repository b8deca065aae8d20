// Sizes later dispatches from counts that only the GPU knows. The first launch of a sort also takes the count.
#include "include/group.glsl"
#include "include/state.glsl"

layout(std430, binding = BINDING_KEYS) readonly buffer CountBlock { uint count_words[]; };
layout(std430, binding = BINDING_VALUES) writeonly buffer ReportBlock { uint report_words[]; };
layout(std430, binding = BINDING_EXTRA) writeonly buffer CommandBlock { uint command_words[]; };

// x: the state word that counts the units of work. y: the units before this dispatch.
// z: the units of a group. w: the most groups.
layout(location = TABLE_LOCATION) uniform uvec4 launches[TABLE_ROWS];

void main() {
    uint thread = invocation_index();
    bool takes_count = (p_mode & LAUNCH_TAKES_COUNT) != 0u;
    uint count = p_count;
    if (!takes_count) count = STATE(STATE_COUNT);
    else if ((p_mode & LAUNCH_READS_COUNT_BUFFER) != 0u) count = min(AT(count_words, p_base_keys), p_count);

    if (takes_count && thread < STATE_PASS_ORDERS)
        STATE(thread) = thread == STATE_COUNT || thread == STATE_RANGE_END ? count : 0u;
    if ((p_mode & LAUNCH_REPORTS_COUNT) != 0u && thread == 0u) AT(report_words, p_base_values) = count;

    if (thread < p_span) {
        uvec4 launch = launches[thread];
        uint units = takes_count ? count : STATE(launch.x);
        uint command = p_base_extra + thread * COMMAND_WORDS;
        AT(command_words, command) = min(divide_up(units - min(launch.y, units), launch.z), launch.w);
        AT(command_words, command + 1u) = 1u;
        AT(command_words, command + 2u) = 1u;
    }
}
