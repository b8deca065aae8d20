// Several arrays in the order of one list of indices.
#pragma once

#include "ops/operation.hpp"

namespace glsort::detail {

/// For `self_check_of`.
struct GatherKind {
    bool has_gpu_count = false;

    [[nodiscard]] std::vector<Trial> trials(const Platform& platform, const Variant& variant) const;
};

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
    [[nodiscard]] SelfCheck self_check(const Builder& builder) const override;
    void add_boundaries(const Platform& /*platform*/, Counts& /*counts*/) const override {}

    OperandId indices = OperandId::none;
    FixedList<Array, max_gather_arrays> arrays;
};

Result<Gather> describe(const GatherDesc& desc);

} // namespace glsort::detail
