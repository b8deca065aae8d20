// The exclusive prefix sums of an array of words.
#pragma once

#include "ops/operation.hpp"

namespace glsort::detail {

class Scan final : public Operation {
public:
    explicit Scan(const ScanDesc& desc);

    [[nodiscard]] std::uint64_t binding_limit(const Device& /*device*/) const override { return UINT64_MAX; }
    void measure_scratch(const Platform& platform, std::uint64_t elements,
                         ScratchArena& arena) const override;
    void add_steps(Builder& builder) const override;
    [[nodiscard]] Kind kind(const Builder& builder) const override;
    void add_boundaries(const Platform& platform, Counts& counts) const override;

    OperandId input = OperandId::none;
    OperandId output = OperandId::none;
    OperandId total = OperandId::none;
};

Result<Scan> describe(const ScanDesc& desc);

} // namespace glsort::detail
