// Another library's sort, for `bench` to time on the same input.
#pragma once

#include "common/cases/workload.hpp"

#include <algorithm>

namespace glsort::tool {

/// One time for each run, in nanoseconds.
using Samples = std::vector<std::uint64_t>;

/// Inputs of one shape. Only their keys or their cameras differ.
using Frames = std::vector<support::Workload>;

/// Runs go through the frames, there and back again.
inline std::size_t frame_of_run(std::size_t run, std::size_t frames) {
    const std::size_t round = std::max<std::size_t>(2 * frames - 2, 1);
    return std::min(run % round, round - run % round);
}

class Peer {
public:
    virtual ~Peer() = default;
    /// Such as "CUB 3.0.1".
    [[nodiscard]] virtual std::string name() const = 0;
    /// Throws unless it runs on the GPU with this GL renderer string.
    virtual void use_device(const std::string& renderer) = 0;
    /// Restores the input before each run, and throws on a wrong result. Empty if it has no such sort.
    virtual Samples time(const Frames& frames, std::uint32_t runs) = 0;
};

} // namespace glsort::tool
