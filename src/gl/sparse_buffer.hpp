// A buffer of ARB_sparse_buffer with all its pages committed. NVIDIA's GPUs reach such memory as fast as
// CUDA's, while scattered accesses to ordinary buffers slow down beyond a few hundred MiB.
#pragma once

#include "gl/objects.hpp"

namespace glsort::detail::gl {

class SparseBuffer {
public:
    /// The time to commit grows with the square of the size, and is about 2 s for this one.
    static constexpr std::uint64_t most_bytes = std::uint64_t{1} << 30;

    /// The driver goes on committing after this returns, so other work can overlap with that.
    SparseBuffer(const Context& gl, const char* label, std::uint64_t bytes);

    /// Waits for the GPU. Returns nothing unless the driver had memory for all pages.
    std::optional<Buffer> finish();

private:
    const Context& gl_;
    Buffer buffer_;
    /// This holds a word for each part, which stays 0 unless the part has memory, and then the marker.
    Buffer probes_;
    std::size_t parts_;
};

} // namespace glsort::detail::gl
