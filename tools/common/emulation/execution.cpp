#include "common/emulation/execution.hpp"

namespace glsort::emulation {
namespace {

std::string define_permutation(const char* name, Permutation permutation) {
    return define(name, static_cast<std::uint32_t>(permutation)) + substitute("permutation.glsl");
}

bool is_subgroup_built_in(std::string_view name) {
    using detail::starts_with;
    const auto ends_with = [name](std::string_view end) {
        return name.size() > end.size() && name.substr(name.size() - end.size()) == end;
    };
    // The library's own names have no capitals, and its constants have nothing else.
    const bool is_mixed_case = name.find_first_of("abcdefghijklmnopqrstuvwxyz") != std::string_view::npos &&
                               name.find_first_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ") != std::string_view::npos;
    return is_mixed_case &&
           (starts_with(name, "subgroup") || starts_with(name, "gl_Sub") || starts_with(name, "gl_NumSub") ||
            ends_with("ARB") || (ends_with("NV") && name != "optionNV"));
}

} // namespace

void emulate_subgroups(Hooks& hooks, const Subgroups& subgroups) {
    // Under the KHR extension the flag would also ask the driver for the real arithmetic.
    edit_device(hooks, [api = subgroups.api](detail::Device& device) {
        if (api == detail::SubgroupApi::arb)
            device.subgroup_arithmetic = false;
        else if (device.subgroup_api == detail::SubgroupApi::arb)
            device.subgroup_arithmetic = true;
    });
    redirect(hooks, is_subgroup_built_in);
    prepend(hooks, "include/subgroup.glsl",
            define("EMULATED_WIDTH", subgroups.width) +
                define("EMULATED_API", static_cast<std::uint32_t>(subgroups.api)) +
                define_permutation("LANE_PERMUTATION", subgroups.lanes) + substitute("subgroups.glsl"));
}

void permute_invocations(Hooks& hooks, Permutation permutation) {
    replace(hooks, "include/group.glsl", "gl_LocalInvocationIndex",
            "permuted(gl_LocalInvocationIndex, uint(GROUP_SIZE), INVOCATION_PERMUTATION)");
    prepend(hooks, "include/group.glsl", define_permutation("INVOCATION_PERMUTATION", permutation));
}

void permute_groups(Hooks& hooks, Permutation permutation) {
    replace(hooks, "include/group.glsl", "gl_WorkGroupID.x",
            "permuted(gl_WorkGroupID.x, gl_NumWorkGroups.x, GROUP_PERMUTATION)");
    prepend(hooks, "include/group.glsl", define_permutation("GROUP_PERMUTATION", permutation));
    edit_tuning(hooks, [](detail::Tuning& tuning) { tuning.onesweep.has_tile_counter = false; });
}

void withhold_statuses(Hooks& hooks) {
    append(hooks, "onesweep/tile_status.glsl", substitute("withheld_statuses.glsl"));
}

void serve_atomics(Hooks& hooks, Permutation lanes) {
    replace(hooks, "block/rank_atomics.glsl",
            "FOR_EACH_ROUND(i, tile) ranks[i] =", "FOR_EACH_TURN(i) ranks[i] =");
    prepend(hooks, "block/rank_atomics.glsl",
            define_permutation("ATOMIC_PERMUTATION", lanes) + substitute("atomic_turns.glsl"));
}

} // namespace glsort::emulation
