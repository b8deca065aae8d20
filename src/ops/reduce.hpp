// The sum, minimum or maximum of an array, or of each of its segments.
#pragma once

#include "algorithms/reduce.hpp"
#include "ops/operation.hpp"

namespace glsort::detail {

class Reduce final : public Operation {
public:
    explicit Reduce(const ReduceDesc& desc);

    [[nodiscard]] std::uint64_t binding_limit(const Device& device) const override;
    [[nodiscard]] Status check_limits(const Device& device) const override;
    void measure_scratch(const Platform& platform, std::uint64_t elements,
                         ScratchArena& arena) const override;
    void add_steps(Builder& builder) const override;
    [[nodiscard]] Kind kind(const Builder& builder) const override;
    void add_boundaries(const Platform& platform, Counts& counts) const override;

    OperandId input = OperandId::none;
    OperandId indices = OperandId::none;
    OperandId segment_offsets = OperandId::none;
    OperandId segment_count_buffer = OperandId::none;
    OperandId output = OperandId::none;

private:
    ReduceJob job_;
};

Result<Reduce> describe(const ReduceDesc& desc);

} // namespace glsort::detail
