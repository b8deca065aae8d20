#include "gl/limits.hpp"

#include "base/message.hpp"

#include <algorithm>

namespace glsort::detail::gl {
namespace {

constexpr Enum max_compute_storage_blocks = 0x90DB;
constexpr Enum max_storage_bindings = 0x90DD;
constexpr Enum max_storage_block_size = 0x90DE;
constexpr Enum storage_offset_alignment = 0x90DF;
constexpr Enum max_group_count = 0x91BE;
constexpr Enum max_group_size = 0x91BF;
constexpr Enum max_group_invocations = 0x90EB;
constexpr Enum max_shared_memory = 0x8262;
constexpr Enum sm_count = 0x933B;

constexpr Enum subgroup_stages = 0x9533;
constexpr Enum subgroup_features = 0x9534;
constexpr Uint compute_stage_bit = 0x20;
constexpr Uint basic_and_ballot_bits = 0x1 | 0x8;
constexpr Uint arithmetic_bit = 0x4;

void find_subgroup_api(const Functions& gl, Device& device) {
    if (gl.has_extension("GL_KHR_shader_subgroup")) {
        const Uint features = gl.unsigned_integer(subgroup_features);
        if ((gl.unsigned_integer(subgroup_stages) & compute_stage_bit) != 0 &&
            (features & basic_and_ballot_bits) == basic_and_ballot_bits) {
            device.subgroup_api = SubgroupApi::khr;
            device.subgroup_arithmetic = (features & arithmetic_bit) != 0;
            return;
        }
    }
    if (gl.has_extension("GL_ARB_shader_ballot") && gl.has_extension("GL_ARB_gpu_shader_int64"))
        device.subgroup_api = SubgroupApi::arb;
}

} // namespace

Device query_device(const Functions& gl) {
    Device device;
    device.dialect = gl.dialect;
    const std::string names = gl.string(vendor) + " " + gl.string(renderer);
    device.vendor = identify_vendor(names);
    device.may_be_mobile = may_be_mobile(names, gl.dialect);
    device.is_zink = starts_with(gl.string(renderer), "zink");

    std::int64_t block_size = 0;
    gl.GetInteger64v(max_storage_block_size, &block_size);
    // Drivers compute byte offsets in 32 bits, and some report a size that has wrapped round.
    device.max_binding_bytes = std::min<std::uint64_t>(static_cast<std::uint64_t>(block_size), INT32_MAX);
    device.binding_alignment = std::max(gl.unsigned_integer(storage_offset_alignment), 4U);
    device.max_groups = std::min<Uint>(static_cast<Uint>(gl.indexed_integer(max_group_count, 0)), INT32_MAX);
    device.max_group_size = std::min(gl.unsigned_integer(max_group_invocations),
                                     static_cast<Uint>(gl.indexed_integer(max_group_size, 0)));
    device.max_shared_bytes = gl.unsigned_integer(max_shared_memory);
    device.max_storage_blocks =
        std::min(gl.unsigned_integer(max_compute_storage_blocks), gl.unsigned_integer(max_storage_bindings));
    if (gl.has_extension("GL_NV_shader_thread_group")) device.cores = gl.unsigned_integer(sm_count);
    find_subgroup_api(gl, device);
#ifndef _WIN32
    // On Windows the system manages the GPU's pages, so what was measured on Linux does not carry over.
    if (device.vendor == Vendor::nvidia && gl.has.sparse_buffers) device.sparse_scratch_above = 1 << 24;
#endif
    return device;
}

} // namespace glsort::detail::gl
