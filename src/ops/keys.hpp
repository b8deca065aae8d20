// Keys, with or without a payload, segments, outputs or a limit.
#pragma once

#include "ops/operation.hpp"

namespace glsort::detail {

class KeySort final : public Operation {
public:
    KeySort(const SortDesc& desc, const KeyOrder& key);

    [[nodiscard]] std::uint64_t binding_limit(const Device& device) const override;
    [[nodiscard]] Status check_limits(const Device& device) const override;
    void measure_scratch(const Platform& platform, std::uint64_t elements,
                         ScratchArena& arena) const override;
    void add_steps(Builder& builder) const override;
    [[nodiscard]] Kind kind(const Builder& builder) const override;
    void add_boundaries(const Platform& platform, Counts& counts) const override;
    void for_each_form(const Visitor& visit) const override;

    OperandId keys = OperandId::none;
    OperandId values = OperandId::none;
    OperandId keys_out = OperandId::none;
    OperandId values_out = OperandId::none;
    OperandId segment_offsets = OperandId::none;
    OperandId segment_ends = OperandId::none;
    OperandId segment_count_buffer = OperandId::none;

private:
    struct Layout {
        SortJob job;
        const Algorithm* algorithm = nullptr;
        /// This range receives a wide payload that is sorted in place.
        Range gathered;
    };

    void add_segments(const SortDesc& desc);
    [[nodiscard]] Status check_segment_rows(const Device& device) const;
    [[nodiscard]] bool is_narrow() const { return job_.key.traits().is_narrow(); }
    [[nodiscard]] bool has_limit() const { return job_.wanted != no_limit; }
    /// If so, positions follow the keys in scratch, and the payload moves at the end.
    [[nodiscard]] bool moves_by_position() const;
    Layout take_scratch(const Platform& platform, std::uint64_t elements, ScratchArena& arena) const;
    void add_key_moves(Builder& builder, const SortJob& job) const;
    void add_value_moves(Builder& builder, const Layout& layout) const;
    void add_heads(Builder& builder, const SortJob& job) const;

    SortJob job_;
    std::uint32_t value_words_ = 0;
    bool writes_indices_;
};

Result<KeySort> describe(const SortDesc& desc);

} // namespace glsort::detail
