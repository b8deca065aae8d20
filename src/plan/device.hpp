// What a plan needs to know of a device. Tests invent these.
#pragma once

#include <cstdint>

namespace glsort::detail {

enum class Vendor { other, nvidia, amd, intel, software };
enum class SubgroupApi { none, khr, arb };

/// The defaults are the least that OpenGL 4.5 guarantees.
struct Device {
    Vendor vendor = Vendor::other;
    std::uint64_t max_binding_bytes = std::uint64_t{1} << 27;
    std::uint32_t binding_alignment = 256;
    /// Groups in one dispatch. Plans use the x axis only.
    std::uint32_t max_groups = 65535;
    /// Less than GL's 1024, because some layered drivers offer no more.
    std::uint32_t max_group_size = 256;
    std::uint32_t max_shared_bytes = 32768;
    /// How many large groups run at once: NVIDIA's multiprocessors. 0 if the driver does not say.
    std::uint32_t cores = 0;

    SubgroupApi subgroup_api = SubgroupApi::none;
    bool subgroup_arithmetic = false;
    /// Measured by a probe shader. It only sizes the tuning: every kernel measures its own width.
    std::uint32_t subgroup_width = 0;
};

} // namespace glsort::detail
