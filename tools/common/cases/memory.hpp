#pragma once

#include "common/cases/case.hpp"

namespace glsort::support {

/// About the most host memory that `make_workload` holds at once.
std::uint64_t workload_bytes(const Case& c);

/// Bytes, or UINT64_MAX where there is no way to tell.
struct FreeMemory {
    std::uint64_t host = UINT64_MAX;
    std::uint64_t gpu = UINT64_MAX;
};

/// Asks the host and the current context. Linux promises memory that it lacks and then kills the process, so
/// a failed allocation cannot be waited for.
FreeMemory query_free_memory();
/// This part needs no context.
std::uint64_t free_host_bytes();

/// Why these new bytes do not fit, or nothing.
std::optional<std::string> memory_shortage(std::uint64_t host_bytes, std::uint64_t buffer_bytes,
                                           FreeMemory free, bool software_renderer);

/// Why the case does not fit, or nothing. `reusable` is what the buffers of earlier cases hold.
std::optional<std::string> memory_shortage(const Case& c, FreeMemory free, std::uint64_t reusable,
                                           bool software_renderer);

} // namespace glsort::support
