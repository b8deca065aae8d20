// Shaders reach only whole words. A range of 8- or 16-bit numbers that begins or ends within a word is
// therefore copied to a buffer of the sorter's own, and an output is copied back.
#pragma once

#include "gl/objects.hpp"

namespace glsort::detail::gl {

class Staging {
public:
    explicit Staging(const Context& gl) : gl_(gl) {}

    /// Makes room for the staged operands.
    Status reserve(const Operands& operands, const Device& device);
    /// Copies them, and points their entries in `buffers` at the copies.
    void copy_in(const Operands& operands, const Device& device, ByOperand<BufferRef>& buffers) const;
    void copy_back(const Operands& operands, const ByOperand<BufferRef>& buffers) const;
    void release() {
        buffer_ = {};
        bytes_ = 0;
    }

private:
    const Context& gl_;
    Buffer buffer_;
    std::uint64_t bytes_ = 0;
};

} // namespace glsort::detail::gl
