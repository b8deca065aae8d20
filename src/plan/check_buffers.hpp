// The checks that need the buffers themselves.
#pragma once

#include "plan/request.hpp"

namespace glsort::detail {

struct BufferFacts {
    bool exists = false;
    /// Persistent mappings do not count.
    bool mapped = false;
    std::uint64_t size = 0;
};

/// Also gives the open-ended operands their sizes. The scratch operand's size must be set already.
Status check_buffers(Request& request, const BySlot<BufferFacts>& facts, const Device& device);

} // namespace glsort::detail
