#include "common/emulation/devices.hpp"

#include <memory>

namespace glsort::emulation {
namespace {

/// Other vendors' limits would outlast llvmpipe, which ends an invocation's loops after 65,535 iterations.
constexpr std::uint32_t llvmpipe_spin_limit = 16;

} // namespace

void pose_as(Hooks& hooks, detail::Vendor vendor, std::uint32_t shared_bytes) {
    edit_device(hooks, [=](detail::Device& device) {
        device.vendor = vendor;
        device.max_shared_bytes = shared_bytes;
        // Only NVIDIA's driver reports its cores. With so few, each persistent workgroup takes several tiles.
        device.cores = vendor == detail::Vendor::nvidia ? 2 : 0;
    });
    edit_tuning(hooks, [](detail::Tuning& tuning) { tuning.onesweep.spin_limit = llvmpipe_spin_limit; });
}

void take_tuning_of(Hooks& hooks, detail::Vendor vendor) {
    const auto caps_loops = std::make_shared<bool>();
    edit_device(hooks, [=](detail::Device& device) {
        *caps_loops = detail::quirks_of(device).caps_loops;
        device.vendor = vendor;
        device.cores = 0;
    });
    edit_tuning(hooks, [caps_loops](detail::Tuning& tuning) {
        if (*caps_loops) tuning.onesweep.spin_limit = llvmpipe_spin_limit;
    });
    // NVIDIA's compiler still needs this, and the others ignore it.
    prepend(hooks, "include/access.glsl", "#pragma optionNV(unroll all)\n");
}

void limit_to_minimum(Hooks& hooks) {
    edit_device(hooks, [](detail::Device& device) {
        detail::Device least;
        least.subgroup_api = device.subgroup_api;
        least.subgroup_arithmetic = device.subgroup_arithmetic;
        device = least;
    });
}

void limit_to_small_device(Hooks& hooks) {
    const auto other_bytes = std::make_shared<std::uint32_t>();
    edit_device(hooks, [other_bytes](detail::Device& device) {
        *other_bytes =
            device.max_shared_bytes - std::min(device.max_shared_bytes, detail::least_shared_bytes);
        device.max_group_size = detail::least_group_size;
        device.max_shared_bytes = detail::least_shared_bytes;
    });
    hooks.edit_shader = [other_bytes, earlier = hooks.edit_shader](std::string_view name, std::string& text) {
        if (earlier) earlier(name, text);
        constexpr std::string_view main = "void main() {";
        const std::size_t at = text.find(main);
        if (at == std::string::npos || *other_bytes == 0) return;
        // Plans use the x axis only, so the condition is false, but the compiler cannot tell.
        text.replace(
            at, main.size(),
            detail::concat("shared uint other_memory[gl_WorkGroupSize.x <= ", detail::least_group_size,
                           "u ? ", *other_bytes / detail::word_bytes, " : -1];\n", main,
                           "\nif (gl_WorkGroupID.y != 0u) atomicAdd(other_memory[gl_WorkGroupID.y], 1u);"));
    };
}

void misreport_width(Hooks& hooks, std::uint32_t width) {
    edit_device(hooks, [width](detail::Device& device) { device.subgroup_width = width; });
}

} // namespace glsort::emulation
