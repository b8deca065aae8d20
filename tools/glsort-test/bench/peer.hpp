// Another library's sort, for `bench` to time on the same input.
#pragma once

#include "support/cases/workload.hpp"

namespace glsort::tool {

/// One time for each run, in nanoseconds.
using Samples = std::vector<std::uint64_t>;

class Peer {
public:
    virtual ~Peer() = default;
    /// Such as "CUB 3.0.1".
    [[nodiscard]] virtual std::string name() const = 0;
    /// Throws unless it runs on the GPU with this GL renderer string.
    virtual void use_device(const std::string& renderer) = 0;
    /// Restores the input before each run, and throws on a wrong result. Empty if it has no such sort.
    virtual Samples time(const support::Workload& work, std::uint32_t runs) = 0;
};

} // namespace glsort::tool
