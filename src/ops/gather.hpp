// Several arrays in the order of one list of indices.
#pragma once

#include "ops/operation.hpp"

namespace glsort::detail {

class Gather final : public Operation {
public:
    struct Array {
        OperandId source = OperandId::none;
        OperandId target = OperandId::none;
        std::uint32_t element_words = 1;
    };

    explicit Gather(const GatherDesc& desc);

    [[nodiscard]] std::uint64_t binding_limit(const Device& device) const override;
    void add_steps(Builder& builder) const override;

    OperandId indices = OperandId::none;
    FixedList<Array, max_gather_arrays> arrays;
};

Result<Gather> describe(const GatherDesc& desc);

} // namespace glsort::detail
