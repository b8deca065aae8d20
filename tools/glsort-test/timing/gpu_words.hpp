// Copies and compares buffers in compute shaders, so that the GPU stays busy between two timed runs.
#pragma once

#include "common/gl/buffer.hpp"
#include "common/gl/program.hpp"

namespace glsort::tool {

class GpuWords {
public:
    GpuWords();

    /// Both ranges have `source.size` bytes. Ends with a barrier.
    void copy(BufferRef source, BufferRef target) const;
    /// Fills the range with `support::unwritten_word`.
    void fill(BufferRef target) const;
    void compare(BufferRef expected, BufferRef found) const;
    /// Keeps the GPU busy for some hundreds of microseconds, and touches no array.
    void hold() const;
    /// Whether any comparison since the last call saw a difference. Waits for the GPU.
    [[nodiscard]] bool take_difference() const;

private:
    void run(const support::ComputeProgram& program, BufferRef first, BufferRef second) const;

    support::ComputeProgram copy_;
    support::ComputeProgram fill_;
    support::ComputeProgram compare_;
    support::ComputeProgram hold_;
    /// Read through a copy, or NVIDIA's driver would move it to the host and back in every run.
    support::Buffer difference_;
};

} // namespace glsort::tool
