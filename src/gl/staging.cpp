#include "gl/staging.hpp"

#include "gl/state_guard.hpp"

namespace glsort::detail::gl {
namespace {

/// Each copy begins on a binding boundary, so that it may fill a whole binding.
std::uint64_t staged_bytes(const Operand& operand, const Device& device) {
    return operand.is_staged ? round_up(operand.bytes, round_up(word_bytes, device.binding_alignment)) : 0;
}

} // namespace

Status Staging::reserve(const Operands& operands, const Device& device) {
    std::uint64_t bytes = 0;
    for (const Operand& operand : operands)
        bytes += staged_bytes(operand, device);
    if (bytes == 0) return {};
    if (Status status = check_can_copy(gl_); !status) return status;
    if (bytes <= bytes_) return {};
    Result<Buffer> larger = create_buffer(gl_, "glsort staging", bytes, nullptr);
    if (!larger) return larger.status();
    buffer_ = std::move(*larger);
    bytes_ = bytes;
    return {};
}

void Staging::copy_in(const Operands& operands, const Device& device, ByOperand<BufferRef>& buffers) const {
    BufferRef copy{buffer_.name()};
    auto* buffer = &*buffers.begin();
    for (const Operand& operand : operands) {
        // Outputs are copied too, since entries that a sort does not write must stay.
        if (operand.is_staged) {
            copy_buffer(gl_, operand.ref, copy, operand.exact_bytes());
            *buffer = copy;
            copy.offset += staged_bytes(operand, device);
        }
        ++buffer;
    }
}

void Staging::copy_back(const Operands& operands, const ByOperand<BufferRef>& buffers) const {
    const auto* buffer = &*buffers.begin();
    for (const Operand& operand : operands) {
        if (operand.is_staged && operand.use == Use::output)
            copy_buffer(gl_, *buffer, operand.ref, operand.exact_bytes());
        ++buffer;
    }
}

} // namespace glsort::detail::gl
