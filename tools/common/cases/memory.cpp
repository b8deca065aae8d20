#include "common/cases/memory.hpp"

#include "common/cases/operation.hpp"
#include "common/gl/context.hpp"
#include "common/io/text.hpp"

#include <algorithm>
#include <fstream>

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
#else
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace glsort::support {
namespace {

std::uint64_t free_gpu_bytes() {
    std::array<GLint, 4> kibibytes{};
    if (has_extension("GL_NVX_gpu_memory_info")) {
        glGetIntegerv(GL_GPU_MEMORY_INFO_CURRENT_AVAILABLE_VIDMEM_NVX, kibibytes.data());
        // An integrated GPU has a small carve-out, and takes the rest from the host.
        if (kibibytes[0] < 1 << 19) return UINT64_MAX;
    }
    return kibibytes[0] > 0 ? static_cast<std::uint64_t>(kibibytes[0]) * 1024 : UINT64_MAX;
}

std::optional<std::string> shortage(std::uint64_t needed, std::uint64_t free, const char* where) {
    if (needed <= free) return std::nullopt;
    return "needs about " + format_bytes(needed) + " of " + where + " memory, and " + format_bytes(free) +
           " is free";
}

} // namespace

std::uint64_t workload_bytes(const Case& c) {
    // Each array is held before and after, beside the reference's items and their merge space.
    const std::uint64_t item = c.is(operations::keys) && key_words(c.key_type) == 1 ? 12 : 32;
    return 2 * footprint_of(c).array_bytes + item * c.capacity();
}

std::uint64_t free_host_bytes() {
#ifdef _WIN32
    MEMORYSTATUSEX status{};
    status.dwLength = sizeof(status);
    return GlobalMemoryStatusEx(&status) != 0 ? status.ullAvailPhys : UINT64_MAX;
#else
    std::uint64_t bytes = UINT64_MAX;
    std::uint64_t number = 0;
    std::ifstream meminfo("/proc/meminfo");
    for (std::string word; meminfo >> word;) {
        if (word == "MemAvailable:" && meminfo >> number) bytes = number * 1024;
    }
    for (const char* limit : {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
        if (std::ifstream(limit) >> number) bytes = std::min(bytes, number);
    }
    // A driver may crash when it meets the limit of `ulimit -v`.
    rlimit address_space{};
    std::uint64_t pages = 0;
    if (getrlimit(RLIMIT_AS, &address_space) == 0 && address_space.rlim_cur != RLIM_INFINITY &&
        std::ifstream("/proc/self/statm") >> pages) {
        const std::uint64_t used = pages * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
        bytes =
            std::min<std::uint64_t>(bytes, address_space.rlim_cur > used ? address_space.rlim_cur - used : 0);
    }
    return bytes;
#endif
}

FreeMemory query_free_memory() {
    return {free_host_bytes(), free_gpu_bytes()};
}

std::optional<std::string> memory_shortage(std::uint64_t host_bytes, std::uint64_t buffer_bytes,
                                           FreeMemory free, bool software_renderer) {
    if (software_renderer) return shortage(host_bytes + buffer_bytes, free.host, "host");
    if (auto reason = shortage(host_bytes, free.host, "host")) return reason;
    return shortage(buffer_bytes, free.gpu, "GPU");
}

std::optional<std::string> memory_shortage(const Case& c, FreeMemory free, std::uint64_t reusable,
                                           bool software_renderer) {
    // The arrays, and scratch at its documented bound.
    const Footprint footprint = footprint_of(c);
    const std::uint64_t buffers =
        footprint.array_bytes +
        c.capacity() * (115 * footprint.element_bytes + 100 * footprint.stand_in_bytes) / 100;
    return memory_shortage(workload_bytes(c), buffers - std::min(buffers, reusable), free, software_renderer);
}

} // namespace glsort::support
