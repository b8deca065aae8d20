#include "device/device.hpp"

#include "base/message.hpp"

#include <algorithm>
#include <initializer_list>

namespace glsort::detail {
namespace {

bool mentions(std::string_view names, std::initializer_list<const char*> words) {
    return std::any_of(words.begin(), words.end(),
                       [names](const char* word) { return names.find(word) != std::string_view::npos; });
}

} // namespace

Status check_large_enough(const Device& device) {
    Device least;
    least.max_group_size = least_group_size;
    least.max_shared_bytes = least_shared_bytes;
    if (device.max_group_size >= least.max_group_size && device.max_shared_bytes >= least.max_shared_bytes &&
        device.max_storage_blocks >= least.max_storage_blocks)
        return {};
    const auto limits_of = [](const Device& each) {
        return concat(each.max_group_size, " invocations, ", each.max_shared_bytes,
                      " bytes of shared memory and ", each.max_storage_blocks, " storage blocks");
    };
    return failure(StatusCode::unsupported, "a compute shader gets ", limits_of(device),
                   " on this device, and glsort needs ", limits_of(least));
}

Vendor identify_vendor(std::string_view names) {
    if (mentions(names, {"llvmpipe", "softpipe", "SwiftShader", "Basic Render Driver"}))
        return Vendor::software;
    // Only NVIDIA's own driver counts, since the policies rely on its compiler.
    if (starts_with(names, "NVIDIA Corporation")) return Vendor::nvidia;
    if (mentions(names, {"AMD", "ATI ", "Radeon"})) return Vendor::amd;
    return mentions(names, {"Intel"}) ? Vendor::intel : Vendor::other;
}

bool may_be_mobile(std::string_view names, Dialect dialect) {
    // A virtual machine's driver may hide which GPU it runs on.
    return is_es(dialect) ||
           mentions(names, {"Adreno", "freedreno", "Qualcomm", "Mali", "PowerVR", "V3D", "Vivante", "virgl"});
}

Quirks quirks_of(const Device& device) {
    Quirks quirks;
    quirks.compiles_uniforms_in = device.is_zink;
    quirks.caps_loops = device.is_software();
    if (device.vendor == Vendor::nvidia) {
        quirks.has_fixed_width = true;
        quirks.needs_unroll_pragma = true;
        quirks.sums_by_shuffles = device.subgroup_api == SubgroupApi::khr && device.subgroup_arithmetic;
    } else if (device.vendor == Vendor::amd) {
        quirks.narrowest_width = 32;
    } else if (device.vendor == Vendor::intel) {
        quirks.narrowest_width = 8;
        quirks.spills_looped_ballots = true;
        quirks.spills_unrolled_rounds = true;
    }
    return quirks;
}

} // namespace glsort::detail
