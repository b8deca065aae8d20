#include "common/emulation/devices.hpp"

namespace glsort::emulation {

void pose_as(Hooks& hooks, detail::Vendor vendor, std::uint32_t shared_bytes) {
    edit_device(hooks, [=](detail::Device& device) {
        device.vendor = vendor;
        device.max_shared_bytes = shared_bytes;
        // Only NVIDIA's driver reports its cores. With so few, each persistent workgroup takes several tiles.
        device.cores = vendor == detail::Vendor::nvidia ? 2 : 0;
    });
    // Other vendors' spin_limit would outlast llvmpipe, which ends an invocation's loops after 65,535
    // iterations.
    edit_tuning(hooks, [](detail::Tuning& tuning) { tuning.onesweep.spin_limit = 16; });
}

void limit_to_minimum(Hooks& hooks) {
    edit_device(hooks, [](detail::Device& device) {
        detail::Device least;
        least.subgroup_api = device.subgroup_api;
        least.subgroup_arithmetic = device.subgroup_arithmetic;
        device = least;
    });
}

void misreport_width(Hooks& hooks, std::uint32_t width) {
    edit_device(hooks, [width](detail::Device& device) { device.subgroup_width = width; });
}

} // namespace glsort::emulation
