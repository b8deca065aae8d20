#include "plan/check_buffers.hpp"

#include "base/arithmetic.hpp"
#include "base/message.hpp"

#include <algorithm>

namespace glsort::detail {
namespace {

Status check_name(const Operand& operand, const BufferFacts& buffer) {
    if (operand.ref.buffer == 0) {
        return failure(StatusCode::invalid_buffer, operand.name,
                       ".buffer is 0, but this sort needs it: set it to the name of a GL buffer");
    }
    if (!buffer.exists) {
        return failure(StatusCode::invalid_buffer, operand.name, ".buffer is ", operand.ref.buffer,
                       ", which is no buffer in this context: create it and give it storage before the sort");
    }
    if (buffer.mapped) {
        return failure(StatusCode::invalid_buffer, operand.name, " (buffer ", operand.ref.buffer,
                       ") is mapped: unmap it, or map it with GL_MAP_PERSISTENT_BIT");
    }
    return {};
}

void fit_to_range(Operand& operand, std::uint64_t available) {
    if (operand.open_ended()) operand.set_exact_bytes(round_down(available, operand.unit));
    operand.is_staged =
        operand.bytes != 0 && (operand.ref.offset % word_bytes != 0 || operand.bytes > available);
}

Status check_extent(Operand& operand, std::uint64_t buffer_size, std::uint64_t count) {
    const BufferRef& ref = operand.ref;
    const bool sized = ref.size != to_the_end;
    if (ref.offset > buffer_size) {
        return failure(StatusCode::buffer_too_small, operand.name, ".offset is ", ref.offset, ", but buffer ",
                       ref.buffer, " has ", buffer_size, " bytes: enlarge the buffer or correct the offset");
    }
    const std::uint64_t rest = buffer_size - ref.offset;
    if (sized && ref.size > rest) {
        return failure(StatusCode::buffer_too_small, operand.name, ".size is ", ref.size, " from offset ",
                       ref.offset, ", but buffer ", ref.buffer, " has ", buffer_size,
                       " bytes: enlarge the buffer or correct the range");
    }
    const std::uint64_t available = sized ? ref.size : rest;
    // Every index would lie past the end, which is no error. In C, a size that is left out is 0.
    if (operand.open_ended() && ref.size == 0 && count != 0) {
        return failure(StatusCode::buffer_too_small, operand.name, ".size is 0 at a count of ", count,
                       ": give its size, or `to_the_end`");
    }
    fit_to_range(operand, available);
    if (operand.exact_bytes() > available) {
        return failure(StatusCode::buffer_too_small, operand.name, " needs ", operand.exact_bytes(),
                       " bytes at a count of ", count, ", but its range has ", available, " (buffer ",
                       ref.buffer, " of ", buffer_size, " bytes, from offset ", ref.offset,
                       "): enlarge it or lower the count");
    }
    return {};
}

Status check_fits_binding(const Operand& operand, const Device& device) {
    const std::uint64_t room = operand.binding_room(device);
    if (!operand.open_ended() || operand.use == Use::large_input || operand.bytes <= room) return {};
    return failure(StatusCode::too_large, operand.name, " spans ", operand.bytes,
                   " bytes, but one binding holds ", room, " here: give it a smaller size");
}

Status check_bound_as_it_is(const Operand& operand, const Device& device, std::uint64_t count) {
    if (operand.use != Use::user_input) return {};
    if (operand.ref.offset % device.binding_alignment != 0) {
        return failure(StatusCode::invalid_argument, operand.name, ".offset is ", operand.ref.offset,
                       ": use a multiple of this driver's binding alignment, ", device.binding_alignment);
    }
    if (operand.bytes == 0 && count != 0) {
        return failure(StatusCode::buffer_too_small, operand.name,
                       " has 0 bytes, but your GLSL reads it: give it its data");
    }
    return {};
}

Status check_apart(const Operand& a, const Operand& b) {
    const std::uint64_t a_end = a.ref.offset + a.exact_bytes();
    const std::uint64_t b_end = b.ref.offset + b.exact_bytes();
    const bool overlap =
        a.ref.buffer == b.ref.buffer && std::max(a.ref.offset, b.ref.offset) < std::min(a_end, b_end);
    if (!overlap || (a.use != Use::output && b.use != Use::output)) return {};
    return failure(StatusCode::overlapping_ranges, a.name, " (bytes ", a.ref.offset, " to ", a_end, ") and ",
                   b.name, " (bytes ", b.ref.offset, " to ", b_end, ") overlap in buffer ", a.ref.buffer,
                   ": give each a range of its own", a.open_ended() || b.open_ended() ? ", with a size" : "");
}

} // namespace

void foresee_ranges(Operands& operands, const ByOperand<BufferFacts>& facts) {
    // No buffer is so large, and a plan for a greater size could take long.
    constexpr std::uint64_t most_bytes = std::uint64_t{1} << 40;
    const auto* next_buffer = &*facts.begin();
    for (Operand& operand : operands) {
        const BufferFacts& buffer = *next_buffer++;
        if (operand.unit == word_bytes && operand.use != Use::large_input) continue;
        const BufferRef& ref = operand.ref;
        const std::uint64_t rest =
            buffer.exists ? buffer.size - std::min(ref.offset, buffer.size) : most_bytes;
        fit_to_range(operand,
                     buffer.exists || ref.size != to_the_end ? std::min(ref.size, rest) : operand.bytes);
    }
}

Status check_buffers(Operands& operands, std::uint64_t count, const ByOperand<BufferFacts>& facts,
                     const Device& device) {
    const auto* next_buffer = &*facts.begin();
    for (Operand& operand : operands) {
        const BufferFacts& buffer = *next_buffer++;
        // An empty array may have no buffer at all.
        if (!operand.present() || (operand.ref.buffer == 0 && operand.bytes == 0 && count == 0)) continue;
        if (Status status = check_name(operand, buffer); !status) return status;
        if (Status status = check_extent(operand, buffer.size, count); !status) return status;
        if (Status status = check_fits_binding(operand, device); !status) return status;
        if (Status status = check_bound_as_it_is(operand, device, count); !status) return status;
    }
    for (auto a = operands.begin(); a != operands.end(); ++a) {
        for (auto b = a + 1; a->present() && b != operands.end(); ++b) {
            if (Status status = check_apart(*a, *b); !status) return status;
        }
    }
    return {};
}

} // namespace glsort::detail
