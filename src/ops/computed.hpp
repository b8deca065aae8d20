// Elements in the order of the keys that a user's GLSL makes.
#pragma once

#include "ops/element_order.hpp"
#include "ops/user_inputs.hpp"

namespace glsort::detail {

class ComputedSort final : public ElementOrder {
public:
    ComputedSort(const ComputedSortDesc& desc, const UserFacts& function, const KeyOrder& key);

    [[nodiscard]] std::uint64_t binding_limit(const Device& device) const override {
        return output_limit(device);
    }
    [[nodiscard]] Kind kind(const Builder& builder) const override;
    void for_each_form(const Visitor& visit) const override;

    std::array<OperandId, key_function_buffers> buffers{};

private:
    [[nodiscard]] Step key_loader_step(Builder& builder, bool drops) const override;
    [[nodiscard]] std::uint32_t loader_bindings() const override { return key_function_buffers; }
};

Result<ComputedSort> describe(const ComputedSortDesc& desc, const UserFacts& function);

} // namespace glsort::detail
