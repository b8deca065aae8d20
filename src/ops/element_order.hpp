// Sorts the numbers of elements by keys that GLSL makes. Depth order and key functions differ only in that
// key loader. Where an algorithm can, it runs the loader as it goes. Otherwise other kernels first cull and
// write the keys.
#pragma once

#include "ops/compaction.hpp"
#include "ops/operation.hpp"

namespace glsort::detail {

/// How the sorted elements become the caller's indices.
struct IndexOutput {
    /// Each element stands for so many indices, from `input_indices` or else counted up.
    std::uint32_t corners = 1;
    std::uint32_t index_bits = 32;
    std::uint64_t limit = no_limit;
    /// The limit keeps the end of the sorted order, which for `back_to_front` is the nearest elements. Of
    /// ties at the cut it keeps the earliest.
    bool keeps_end = false;
    /// Unless this is 0, the nearest elements may lie behind the eye, and the limit keeps those last. In
    /// their keys, this bit is as in `behind_key`.
    std::uint32_t side_bit = 0;
    std::uint32_t behind_key = 0;

    [[nodiscard]] bool reads_keys() const { return keeps_end || side_bit != 0; }
    [[nodiscard]] std::uint64_t bytes_of(std::uint64_t elements) const {
        return packed_words(elements * corners, index_bits) * word_bytes;
    }
};

class ElementOrder : public Operation {
public:
    void measure_scratch(const Platform& platform, std::uint64_t elements,
                         ScratchArena& arena) const override;
    void add_steps(Builder& builder) const override;
    void add_boundaries(const Platform& platform, Counts& counts) const final;
    /// With no bits to compare, the kept elements are only listed.
    [[nodiscard]] bool compacts() const { return key_.bits() == 0; }

    OperandId indices = OperandId::none;
    /// In a sort in place, this is `indices`.
    OperandId input_indices = OperandId::none;
    OperandId keys_out = OperandId::none;
    OperandId visible_count = OperandId::none;
    /// The algorithm sorts keys that other kernels have written, even if it could run the loader.
    bool forces_stored_keys = false;

protected:
    ~ElementOrder() = default;

    /// The storage bindings that an algorithm leaves for the key loader.
    static constexpr std::uint32_t most_loader_bindings = 4;

    /// Returns a step with the loader and its inputs, which each kernel copies. Without `drops`, the
    /// loader may skip its test of visibility.
    [[nodiscard]] virtual Step key_loader_step(Builder& builder, bool drops) const = 0;
    /// The storage bindings that the key loader takes.
    [[nodiscard]] virtual std::uint32_t loader_bindings() const = 0;
    /// The most elements whose inputs can be bound at once.
    [[nodiscard]] virtual std::uint64_t window(const Device& /*device*/) const { return no_window; }
    /// Binds the inputs of some elements, which the key loader then counts from 0.
    virtual void bind_window(Step& /*step*/, std::uint64_t /*first*/, std::uint64_t /*elements*/) const {}
    /// The most elements for which the outputs and the keys fit one binding each.
    [[nodiscard]] std::uint64_t output_limit(const Device& device) const;

    KeyOrder key_;
    IndexOutput output_;
    bool drops_ = false;
    /// KeyLoader explains this.
    bool drops_greatest_key_ = false;

private:
    struct Layout {
        SortJob sort;
        /// In a sort in place, this receives the input indices.
        Range list_copy;
    };

    /// Whether a last kernel writes the indices. If not, the sort's values are the caller's indices.
    [[nodiscard]] bool needs_index_kernel() const;
    [[nodiscard]] bool values_are_input_indices() const {
        return operands.has(input_indices) && !needs_index_kernel();
    }
    [[nodiscard]] SortJob job() const;
    [[nodiscard]] SortJob with_key_loader(SortJob sort) const;
    Layout take_scratch(const Platform& platform, std::uint64_t elements, ScratchArena& arena) const;
    void add_sort_with_loader(Builder& builder, SortJob sort, const Algorithm& algorithm) const;
    void add_stored_key_sort(Builder& builder, SortJob sort) const;
    [[nodiscard]] Compaction compaction_for(Builder& builder) const;
    void add_compaction(Builder& builder) const;
    void add_index_kernel(Builder& builder, const Layout& layout) const;
};

} // namespace glsort::detail
