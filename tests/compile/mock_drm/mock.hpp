// A render node for LD_PRELOAD, with just enough behind it for Mesa's radeonsi and iris to start and compile
// shaders. Nothing executes. GLSORT_MOCK_GPU names the chip.
#pragma once

#include <cstdint>
#include <string_view>

namespace glsort::mock {

inline constexpr std::uint16_t amd_vendor = 0x1002;
inline constexpr std::uint16_t intel_vendor = 0x8086;

struct AmdChip {
    std::uint32_t family;
    /// Tells the chips of a family apart.
    std::uint32_t revision;
    std::uint32_t graphics_major;
    std::uint32_t graphics_minor;
    /// The register GB_ADDR_CONFIG, from which the driver derives its image layouts.
    std::uint32_t address_config;
};

struct IntelChip {
    std::uint16_t subslices;
    std::uint16_t units_per_subslice;
};

struct Gpu {
    std::string_view name;
    std::uint16_t vendor;
    std::uint16_t pci_device;
    AmdChip amd;
    IntelChip intel;
};

/// Ends the process with a message if the variable names none.
const Gpu& chosen_gpu();

std::uint32_t new_handle();

/// Answer one of a kernel driver's own commands. Those that return nothing of use just succeed.
void answer_amdgpu(unsigned command, void* argument);
void answer_i915(unsigned command, void* argument);

template <class T>
T& as(void* argument) {
    return *static_cast<T*>(argument);
}

/// The kernel's structs hold pointers as 64-bit integers.
template <class T>
T* at_address(std::uint64_t address) {
    return reinterpret_cast<T*>(static_cast<std::uintptr_t>(address));
}

} // namespace glsort::mock
