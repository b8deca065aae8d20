// An operation is a description whose fields have been checked. Each has a file here, with a class of this
// interface and a function `describe`, which makes one and checks all that can be checked without a device or
// a buffer.
#pragma once

#include "algorithms/choose_algorithm.hpp"
#include "base/any_desc.hpp"
#include "base/message.hpp"
#include "plan/user_facts.hpp"

namespace glsort::detail {

/// The greatest size of a payload, a record or a gathered element.
inline constexpr std::uint32_t max_element_bytes = 256;

class Operation {
public:
    using Visitor = std::function<void(const Operation&)>;

    /// The most elements for which the arrays that cannot be bound in windows fit one binding each.
    [[nodiscard]] virtual std::uint64_t binding_limit(const Device& device) const = 0;
    /// Refuses whatever else is too large for the device.
    [[nodiscard]] virtual Status check_limits(const Device& /*device*/) const { return {}; }
    /// Takes what `add_steps` takes, which is the same at every bit range and never less at a greater count.
    virtual void measure_scratch(const Platform& /*platform*/, std::uint64_t /*elements*/,
                                 ScratchArena& /*arena*/) const {}
    /// Adds the steps for the builder's count, which `prepare` may set below the operation's own.
    virtual void add_steps(Builder& builder) const = 0;
    /// Adds the counts at which it fills a tile, a level of its work or a binding, or changes algorithm.
    virtual void add_boundaries(const Platform& /*platform*/, Counts& /*counts*/) const {}
    /// Lists the choices that change its steps, apart from the count buffer and the algorithm. Operations
    /// that agree in these share one self-check.
    [[nodiscard]] virtual Kind kind(const Builder& /*builder*/) const { return {}; }
    /// Visits operations that between them use every kernel that a sort of this kind can use.
    virtual void for_each_form(const Visitor& visit) const { visit(*this); }

    AnyDesc description;
    /// The number of elements, or its cap.
    std::uint64_t count = 0;
    /// Each element takes part so many times. A plan's count includes this factor.
    std::uint64_t instances = 1;
    Operands operands;
    /// These describe its comparator or key function, if it has one.
    UserFacts user_code;
    UserParameters user_parameters;
    /// SortJob explains these four.
    std::uint32_t seed = 0;
    Exclusions excluded;
    const Algorithm* forced_algorithm = nullptr;
    bool forces_fallback = false;

protected:
    ~Operation() = default;

    /// Returns the job with this run's seed and exclusions, and with what the self-check forces.
    [[nodiscard]] SortJob for_this_run(SortJob job) const {
        job.seed = seed;
        job.excluded = excluded.empty() ? nullptr : &excluded;
        job.forced_algorithm = forced_algorithm;
        job.forces_fallback = forces_fallback;
        return job;
    }

    /// The most elements of an operand that one binding holds.
    [[nodiscard]] std::uint64_t room_for(const Device& device, OperandId id,
                                         std::uint64_t element_words = 1) const {
        return operands.binding_room(device, operands.whole(id)) / (element_words * word_bytes);
    }
};

template <class... Parts>
Status invalid(const Parts&... parts) {
    return failure(StatusCode::invalid_argument, parts...);
}

template <class Enum>
Status check_enum(const char* name, Enum value, Enum last) {
    if (static_cast<unsigned>(value) <= static_cast<unsigned>(last)) return {};
    return invalid(name, " is ", static_cast<int>(value), ", which is no value of its enum: use 0 to ",
                   static_cast<int>(last));
}

inline Status check_element_size(const char* name, std::uint32_t bytes) {
    if (bytes != 0 && bytes % word_bytes == 0 && bytes <= max_element_bytes) return {};
    return invalid(name, " is ", bytes, ": use a multiple of 4 from 4 to ", max_element_bytes);
}

inline Status first_failure(std::initializer_list<Status> checks) {
    const auto* failed =
        std::find_if(checks.begin(), checks.end(), [](const Status& status) { return !status; });
    return failed != checks.end() ? *failed : Status{};
}

inline bool is_set(const BufferRef& ref) {
    return ref.buffer != 0;
}

/// The bits that a description compares, of a key type that has been checked.
template <class Desc>
Result<KeyOrder> key_order_of(const Desc& desc, Order order) {
    const std::uint32_t key_bits = traits_of(desc.key_type).bits;
    const std::uint32_t end_bit = desc.end_bit == all_bits ? key_bits : desc.end_bit;
    if (end_bit > key_bits) {
        return invalid("end_bit is ", end_bit, ", but the key has ", key_bits, " bits: use at most ",
                       key_bits, ", or all_bits");
    }
    if (desc.begin_bit > end_bit) {
        return invalid("begin_bit is ", desc.begin_bit, ", past end_bit ", end_bit,
                       ": use a range with begin_bit <= end_bit");
    }
    // A shift by all of a key's bits is undefined.
    if (desc.begin_bit == end_bit) return KeyOrder{desc.key_type, order, 0, 0};
    return KeyOrder{desc.key_type, order, desc.begin_bit, end_bit};
}

/// Adds the fields that every description has, and checks what holds for every range. An absurd count may
/// have wrapped the operands' sizes round, but the check against max_count refuses it before any size is
/// used.
template <class AnOperation, class Desc>
Result<AnOperation> complete(AnOperation operation, const Desc& desc, const BufferRef& scratch) {
    if (desc.count == unset_count)
        return invalid("count is unset: set it to the number of elements (0 is fine)");
    operation.description = desc;
    operation.count = desc.count;
    Operands& operands = operation.operands;
    if (is_set(desc.count_buffer))
        operands[OperandId::count_buffer] = {"count_buffer", desc.count_buffer, Use::input, word_bytes};
    if (is_set(scratch)) operands[OperandId::scratch] = {"scratch", scratch, Use::output};

    for (const Operand& operand : operands) {
        if (operand.present() && operand.ref.offset % operand.unit != 0)
            return invalid(operand.name, ".offset is ", operand.ref.offset, ": use a multiple of ",
                           operand.unit, " bytes");
    }
    return operation;
}

} // namespace glsort::detail
