// The bytes of a program cache: "glsort VERSION\n", then for each program a u64 key, a u32 format, a u32
// size, a u64 checksum and the binary. Numbers are little-endian. This file makes no GL call.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace glsort::detail::gl {

struct ProgramBinary {
    /// A hash of the library's version, the driver's strings and the shader's text.
    std::uint64_t key = 0;
    std::uint32_t format = 0;
    std::vector<std::uint8_t> bytes;
};

/// 64-bit FNV-1a. Pass an earlier hash to continue it.
std::uint64_t hash_bytes(const void* data, std::size_t size, std::uint64_t hash = 0xCBF29CE484222325U);

/// Leaves out whatever is damaged, since a driver may crash on it.
std::vector<ProgramBinary> parse_binaries(const void* data, std::size_t size);
std::vector<std::uint8_t> serialise_binaries(const std::vector<ProgramBinary>& binaries);

} // namespace glsort::detail::gl
