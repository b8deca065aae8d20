// The buffers that a plan can name, and ranges of them.
#pragma once

#include "base/arithmetic.hpp"
#include "device/device.hpp"

#include <glsort/descriptions.hpp>

#include <algorithm>
#include <array>

namespace glsort::detail {

/// An operation numbers the caller's ranges from 0, as it adds them. The last numbers are the same for all.
enum class OperandId : std::uint8_t {
    count_buffer = 1 + 2 * max_gather_arrays,
    scratch,
    /// The sorter's own self-clearing counters. Every sort finds them zero and leaves them so, which saves a
    /// clear.
    self_clearing,
    none,
};

/// The buffer of `OperandId::self_clearing` has three parts:
///
///     [self-clearing counters][as many zeros, which stay so][the counting sort's alternating counters]
///
/// Conditional rendering may discard a sort from any dispatch on. So each dispatch leaves the counters fit
/// for another sort, and the executor clears those in `Plan::carried_counters`, which are the exception.
inline constexpr std::uint64_t self_clearing_bytes = 1 << 16;
inline constexpr std::uint64_t alternating_offset = 2 * self_clearing_bytes;
inline constexpr std::uint64_t counter_buffer_bytes = alternating_offset + (516 << 10);

template <class T>
class ByOperand {
public:
    T& operator[](OperandId id) { return items_[static_cast<std::size_t>(id)]; }
    const T& operator[](OperandId id) const { return items_[static_cast<std::size_t>(id)]; }
    [[nodiscard]] auto begin() { return items_.begin(); }
    [[nodiscard]] auto end() { return items_.end(); }
    [[nodiscard]] auto begin() const { return items_.begin(); }
    [[nodiscard]] auto end() const { return items_.end(); }

private:
    std::array<T, static_cast<std::size_t>(OperandId::none) + 1> items_{};
};

/// Bytes of one operand, counted from the start of the caller's range.
struct Range {
    OperandId operand = OperandId::none;
    std::uint64_t offset = 0;
    std::uint64_t size = 0;

    [[nodiscard]] bool empty() const { return size == 0; }
    [[nodiscard]] Range part(std::uint64_t part_offset, std::uint64_t part_size) const {
        return {operand, offset + part_offset, part_size};
    }
    [[nodiscard]] bool overlaps(const Range& other) const {
        return operand == other.operand &&
               std::max(offset, other.offset) < std::min(offset + size, other.offset + other.size);
    }
};

enum class Use {
    input,
    output,
    /// An input of any length. `check_buffers` gives it all that its range holds.
    open_input,
    /// The same, but it may exceed a binding.
    large_input,
    /// An open input for a block that the caller's own GLSL declares. It must be aligned, since that GLSL
    /// adds no offset.
    user_input,
};

/// One of the caller's ranges.
struct Operand {
    /// The field's name, for messages. Null if the request has no such operand.
    const char* name = nullptr;
    BufferRef ref;
    Use use = Use::input;
    /// Shaders reach only whole words, so this includes the padding.
    std::uint64_t bytes = 0;
    /// The bytes of a packed number, or 4. The offset is a multiple of this.
    std::uint32_t unit = word_bytes;
    /// The bytes after the last packed number that fill its word. The caller's range need not hold them.
    std::uint32_t padding = 0;
    /// The range begins or ends within a word, so shaders get a copy of it.
    bool is_staged = false;

    /// An array of numbers that may be shorter than a word.
    static Operand packed(const char* name, BufferRef ref, Use use, std::uint64_t bytes, std::uint32_t unit) {
        Operand operand{name, ref, use, 0, std::min<std::uint32_t>(unit, word_bytes)};
        operand.set_exact_bytes(bytes);
        return operand;
    }
    [[nodiscard]] std::uint64_t exact_bytes() const { return bytes - padding; }
    void set_exact_bytes(std::uint64_t exact) {
        bytes = round_up(exact, word_bytes);
        padding = narrow(bytes - exact);
    }

    [[nodiscard]] bool present() const { return name != nullptr; }
    [[nodiscard]] bool open_ended() const { return use != Use::input && use != Use::output; }
    /// The most bytes that one binding can hold from this byte of the range on.
    [[nodiscard]] std::uint64_t binding_room(const Device& device, std::uint64_t first_byte = 0) const {
        return device.max_binding_bytes - (ref.offset + first_byte) % device.binding_alignment;
    }
};

class Operands : public ByOperand<Operand> {
public:
    OperandId add(const Operand& operand) {
        const auto id = static_cast<OperandId>(added_++);
        (*this)[id] = operand;
        return id;
    }

    [[nodiscard]] bool has(OperandId id) const { return (*this)[id].present(); }
    /// All that the request uses of an operand. Empty for one that it lacks.
    [[nodiscard]] Range whole(OperandId id) const { return {id, 0, (*this)[id].bytes}; }

    [[nodiscard]] std::uint64_t binding_room(const Device& device, const Range& range) const {
        return (*this)[range.operand].binding_room(device, range.offset);
    }

    /// Whether a large input does exceed a binding. That is known only once the buffers have been looked at.
    [[nodiscard]] bool has_oversized_input(const Device& device) const {
        return std::any_of(begin(), begin() + added_, [&](const Operand& operand) {
            return operand.use == Use::large_input && operand.bytes > operand.binding_room(device);
        });
    }

private:
    std::uint8_t added_ = 0;
};

} // namespace glsort::detail
