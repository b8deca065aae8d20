// Copies and compares buffers in compute shaders, so that the GPU stays busy between two timed runs.
#pragma once

#include "common/gl/buffer.hpp"

namespace glsort::tool {

/// A compute program, which the caller deletes.
GLuint build_bench_kernel(const char* text, const char* definitions = "");

class GpuWords {
public:
    GpuWords();
    GpuWords(const GpuWords&) = delete;
    GpuWords& operator=(const GpuWords&) = delete;
    ~GpuWords();

    /// Both ranges have `source.size` bytes. Ends with a barrier.
    void copy(BufferRef source, BufferRef target) const;
    /// With `support::unwritten_word`.
    void fill(BufferRef target) const;
    void compare(BufferRef expected, BufferRef found) const;
    /// Keeps the GPU busy for some hundreds of microseconds, and touches no array.
    void hold() const;
    /// Whether any comparison since the last call saw a difference. Waits for the GPU.
    [[nodiscard]] bool take_difference() const;

private:
    void run(GLuint program, BufferRef first, BufferRef second) const;

    GLuint copy_ = 0;
    GLuint fill_ = 0;
    GLuint compare_ = 0;
    GLuint hold_ = 0;
    /// Read through a copy, or NVIDIA's driver would move it to the host and back in every run.
    support::Buffer difference_;
};

} // namespace glsort::tool
