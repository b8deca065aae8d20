// What a plan needs to know of a device. Tests invent these.
#pragma once

#include "base/arithmetic.hpp"

#include <glsort/status.hpp>

#include <cstdint>
#include <string_view>

namespace glsort::detail {

enum class Vendor { other, nvidia, amd, intel, software };
enum class SubgroupApi { none, khr, arb };
/// The version of GLSL that kernels are compiled as.
enum class Dialect { gl_450, gl_430, es_310, es_320 };

inline bool is_es(Dialect dialect) {
    return dialect == Dialect::es_310 || dialect == Dialect::es_320;
}

/// The least that OpenGL ES 3.1 guarantees a compute shader.
inline constexpr std::uint32_t least_group_size = 128;
inline constexpr std::uint32_t least_shared_bytes = 16384;

/// The defaults are the least that OpenGL 4.5 guarantees.
struct Device {
    Vendor vendor = Vendor::other;
    std::uint64_t max_binding_bytes = std::uint64_t{1} << 27;
    std::uint32_t binding_alignment = 256;
    /// The most groups in one dispatch. Plans use the x axis only.
    std::uint32_t max_groups = 65535;
    /// This is less than GL's 1024, because some layered drivers offer no more.
    std::uint32_t max_group_size = 256;
    std::uint32_t max_shared_bytes = 32768;
    /// The number of cores, such as NVIDIA's multiprocessors, or 0 if the driver does not say.
    std::uint32_t cores = 0;

    SubgroupApi subgroup_api = SubgroupApi::none;
    bool subgroup_arithmetic = false;
    /// A probe shader measures this. It only sizes the tuning: every kernel measures its own width.
    std::uint32_t subgroup_width = 0;

    std::uint32_t max_storage_blocks = 8;
    Dialect dialect = Dialect::gl_450;
    /// Mesa's OpenGL on Vulkan, on any vendor's GPU.
    bool is_zink = false;
    /// Nothing rules out that this is the GPU of a phone or of a single-board computer.
    bool may_be_mobile = true;
    /// Sorts of more elements than this are faster with their scratch in a sparse buffer.
    std::uint64_t sparse_scratch_above = UINT64_MAX;

    [[nodiscard]] bool is_software() const { return vendor == Vendor::software; }
    /// A small device has less than the default limits, as some phones do. It runs only the portable path,
    /// and only the algorithms that have kernels for it.
    [[nodiscard]] bool is_small() const {
        return max_group_size < Device{}.max_group_size || max_shared_bytes < Device{}.max_shared_bytes;
    }
    /// The group size of a kernel that is not tuned. With half the threads, a tile needs half the shared
    /// memory.
    [[nodiscard]] std::uint32_t usual_group_size() const {
        return is_small() ? least_group_size : Device{}.max_group_size;
    }
    /// The most work in one dispatch, counted in elements that take one radix pass. A longer dispatch could
    /// make the system's watchdog reset the GPU.
    [[nodiscard]] std::uint64_t dispatch_budget() const {
        // By estimate, the one core of a GeForce GT 720 needs 250 ms for this. Windows allows 2 s.
        constexpr std::uint64_t for_one_core = 1 << 24;
        if (cores != 0) return cores * for_one_core;
        // A phone's GPU may be slower still, and Panfrost allows it only 500 ms.
        return vendor == Vendor::other && may_be_mobile ? for_one_core / 8 : for_one_core;
    }
    /// The words that one binding holds of a range, whatever its offset.
    [[nodiscard]] std::uint64_t words_at_any_offset() const {
        return (max_binding_bytes - binding_alignment) / word_bytes + 1;
    }
};

/// Refuses a device that is too small for any tuning.
Status check_large_enough(const Device& device);

/// Takes the driver's vendor and renderer strings, in that order.
Vendor identify_vendor(std::string_view names);
/// Takes the same strings. Few mobile GPUs have desktop OpenGL 4.3, and those are known by name.
bool may_be_mobile(std::string_view names, Dialect dialect);

/// What is known of a driver and cannot be asked.
struct Quirks {
    /// It may compile a shader for subgroups this narrow, whatever the probe measured.
    std::uint32_t narrowest_width = UINT32_MAX;
    /// Every shader runs at the probe's width, so a thread's lane and subgroup follow from constants.
    bool has_fixed_width = false;
    /// Arrays stay in registers only if their loops are unrolled, which it does not do unasked.
    bool needs_unroll_pragma = false;
    /// It expands each subgroup sum into several loops for lanes that might be inactive, which take long to
    /// compile. It offers shuffles wherever it offers such sums.
    bool sums_by_shuffles = false;
    /// Unrolled ballots spill registers where they stand in a loop over the passes.
    bool spills_looped_ballots = false;
    /// The single-tile sort spills registers if its loops over items are unrolled.
    bool spills_unrolled_rounds = false;
    /// It compiles a kernel again for the values of the uniforms that steer it, and can then run a stale
    /// copy.
    bool compiles_uniforms_in = false;
    /// It may end a thread's loops silently after some number of iterations in all.
    bool caps_loops = false;
};

Quirks quirks_of(const Device& device);

} // namespace glsort::detail
