// Where each value begins among rising keys.
#pragma once

#include "ops/operation.hpp"

namespace glsort::detail {

class FindRanges final : public Operation {
public:
    FindRanges(const RangesDesc& desc, const KeyOrder& key);

    [[nodiscard]] std::uint64_t binding_limit(const Device& device) const override;
    [[nodiscard]] Status check_limits(const Device& device) const override;
    void add_steps(Builder& builder) const override;
    [[nodiscard]] Kind kind(const Builder& builder) const override;

    OperandId keys = OperandId::none;
    OperandId offsets = OperandId::none;

private:
    KeyOrder key_;
    std::uint64_t range_count_;
};

Result<FindRanges> describe(const RangesDesc& desc);

} // namespace glsort::detail
