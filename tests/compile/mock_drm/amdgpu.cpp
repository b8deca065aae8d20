// What radeonsi asks of the amdgpu kernel driver.
#include "mock.hpp"

#include <amdgpu_drm.h>

#include <algorithm>
#include <cstring>

namespace glsort::mock {
namespace {

constexpr std::uint32_t shader_engines = 4;
constexpr std::uint32_t units_per_array = 8;
constexpr std::uint64_t heap_bytes = std::uint64_t{8} << 30;

/// The caller's struct may be older or newer than this header's.
template <class Answer>
void give(const drm_amdgpu_info& query, const Answer& answer) {
    std::memcpy(at_address<void>(query.return_pointer), &answer,
                std::min<std::size_t>(sizeof answer, query.return_size));
}

drm_amdgpu_info_device device_facts(const Gpu& gpu) {
    const bool is_rdna = gpu.amd.graphics_major >= 10;
    drm_amdgpu_info_device device{};
    device.device_id = gpu.pci_device;
    device.family = gpu.amd.family;
    device.external_rev = gpu.amd.revision;

    device.num_shader_engines = shader_engines;
    device.num_shader_arrays_per_engine = is_rdna ? 2 : 1;
    device.num_cu_per_sh = units_per_array;
    device.cu_active_number = shader_engines * device.num_shader_arrays_per_engine * units_per_array;
    for (auto& engine : device.cu_bitmap)
        std::fill_n(engine, device.num_shader_arrays_per_engine, (1U << units_per_array) - 1);
    device.wave_front_size = is_rdna ? 32 : 64;
    device.num_shader_visible_vgprs = 256;

    device.virtual_address_offset = device.pte_fragment_size = 2 << 20;
    device.virtual_address_max = std::uint64_t{1} << 47;
    device.high_va_offset = 0xFFFF'8000'0000'0000;
    device.high_va_max = 0xFFFF'FFFF'FFE0'0000;
    device.virtual_address_alignment = device.gart_page_size = 4096;

    // No compute shader depends on the rest, but the driver wants plausible numbers.
    device.gpu_counter_freq = 100'000;
    device.max_engine_clock = device.max_memory_clock = 1'000'000;
    device.vram_type = AMDGPU_VRAM_TYPE_GDDR6;
    device.vram_bit_width = 256;
    device.num_tcc_blocks = 16;
    device.num_rb_pipes = device.num_hw_gfx_contexts = 8;
    device.enabled_rb_pipes_mask = 0xFF;
    device.gs_vgt_table_depth = device.max_gs_waves_per_vgt = 32;
    device.gs_prim_buffer_depth = 1792;
    return device;
}

drm_amdgpu_info_hw_ip queue_facts(const AmdChip& chip) {
    drm_amdgpu_info_hw_ip queue{};
    queue.hw_ip_version_major = chip.graphics_major;
    queue.hw_ip_version_minor = chip.graphics_minor;
    queue.ib_start_alignment = queue.ib_size_alignment = 32;
    queue.available_rings = 1;
    return queue;
}

std::uint32_t register_value(std::uint32_t address) {
    constexpr std::uint32_t address_config = 0x263E;
    constexpr std::uint32_t first_tile_mode = 0x2644;
    constexpr std::uint32_t linear_tile_mode = first_tile_mode + 8;
    if (address == address_config) return chosen_gpu().amd.address_config;
    if (address == linear_tile_mode) return 0x304;
    return address >= first_tile_mode && address < first_tile_mode + 32 ? 0x800310 : 0;
}

void answer_query(const drm_amdgpu_info& query) {
    std::memset(at_address<void>(query.return_pointer), 0, query.return_size);
    const bool queue_exists = query.query_hw_ip.type <= AMDGPU_HW_IP_COMPUTE;
    const drm_amdgpu_heap_info heap{heap_bytes, heap_bytes, 0, heap_bytes};
    switch (query.query) {
    case AMDGPU_INFO_ACCEL_WORKING: return give(query, 1U);
    case AMDGPU_INFO_DEV_INFO: return give(query, device_facts(chosen_gpu()));
    case AMDGPU_INFO_MEMORY: return give(query, drm_amdgpu_memory_info{heap, heap, heap});
    case AMDGPU_INFO_FW_VERSION: return give(query, drm_amdgpu_info_firmware{3000, 60});
    case AMDGPU_INFO_HW_IP_COUNT: return give(query, queue_exists ? 1U : 0U);
    case AMDGPU_INFO_HW_IP_INFO:
        if (queue_exists) give(query, queue_facts(chosen_gpu().amd));
        return;
    case AMDGPU_INFO_READ_MMR_REG:
        for (std::uint32_t i = 0; i < query.read_mmr_reg.count; ++i)
            at_address<std::uint32_t>(query.return_pointer)[i] =
                register_value(query.read_mmr_reg.dword_offset + i);
        return;
    default: return;
    }
}

void answer_context(drm_amdgpu_ctx& context) {
    const bool is_new = context.in.op == AMDGPU_CTX_OP_ALLOC_CTX;
    std::memset(&context, 0, sizeof context);
    if (is_new) context.out.alloc.ctx_id = new_handle();
}

} // namespace

// Requests and answers share their memory, so even an answer of zero has to be written.
void answer_amdgpu(unsigned command, void* argument) {
    switch (command) {
    case DRM_AMDGPU_INFO: return answer_query(as<drm_amdgpu_info>(argument));
    case DRM_AMDGPU_CTX: return answer_context(as<drm_amdgpu_ctx>(argument));
    case DRM_AMDGPU_GEM_CREATE: as<drm_amdgpu_gem_create>(argument).out.handle = new_handle(); return;
    case DRM_AMDGPU_GEM_MMAP: as<drm_amdgpu_gem_mmap>(argument).out = {}; return;
    case DRM_AMDGPU_GEM_WAIT_IDLE: as<drm_amdgpu_gem_wait_idle>(argument).out = {}; return;
    case DRM_AMDGPU_CS: as<drm_amdgpu_cs>(argument).out = {}; return;
    case DRM_AMDGPU_WAIT_CS: as<drm_amdgpu_wait_cs>(argument).out = {}; return;
    default: return;
    }
}

} // namespace glsort::mock
