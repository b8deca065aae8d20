// The checks that need the buffers themselves.
#pragma once

#include "plan/operands.hpp"

#include <glsort/status.hpp>

namespace glsort::detail {

struct BufferFacts {
    bool exists = false;
    /// Persistent mappings do not count.
    bool mapped = false;
    std::uint64_t size = 0;
};

/// It also gives the open-ended operands their sizes. The scratch operand's size must be set already.
Status check_buffers(Operands& operands, std::uint64_t count, const ByOperand<BufferFacts>& facts,
                     const Device& device);

/// For `prepare`: learns which ranges are staged or exceed a binding, from their buffers or else their sizes.
void foresee_ranges(Operands& operands, const ByOperand<BufferFacts>& facts);

} // namespace glsort::detail
