// Exclusive sums. One dispatch adds up each span, and a second scans each from the sum of those before it.
// Where the tuning allows it, tiles are chained in a single dispatch.
#pragma once

#include "ops/operation.hpp"

namespace glsort::detail {

/// For `self_check_of`.
struct ScanKind {
    bool has_gpu_count = false;
    bool has_output = false;
    bool has_total = false;

    [[nodiscard]] std::vector<Trial> trials(const Platform& platform, const Variant& variant) const;
};

class Scan final : public Operation {
public:
    explicit Scan(const ScanDesc& desc);

    [[nodiscard]] static std::uint32_t tile_size(const Platform& platform);

    [[nodiscard]] std::uint64_t binding_limit(const Device& /*device*/) const override { return UINT64_MAX; }
    void measure_scratch(const Platform& platform, std::uint64_t elements,
                         ScratchArena& arena) const override;
    void add_steps(Builder& builder) const override;
    [[nodiscard]] SelfCheck self_check(const Builder& builder) const override;
    void add_boundaries(const Platform& platform, Counts& counts) const override;

    OperandId input = OperandId::none;
    OperandId output = OperandId::none;
    OperandId total = OperandId::none;

private:
    void bind_window(const Builder& builder, Step& step, bool scans, std::uint64_t first,
                     std::uint64_t elements) const;
    void declare_total(Step& step) const;
    void add_spans(Builder& builder, Range sums) const;
    void add_chain(Builder& builder, Range sums) const;
};

Result<Scan> describe(const ScanDesc& desc);

} // namespace glsort::detail
