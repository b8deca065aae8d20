// Where each run of equal keys begins. It is a reduce-then-scan over flags: one dispatch marks and counts the
// runs' first keys, and a second numbers and writes them. Where the scan is chained, one dispatch does both.
#pragma once

#include "ops/operation.hpp"

namespace glsort::detail {

/// A thread takes `items` keys, whose flags make one mask.
inline constexpr Shape runs_shape{128, 16};

class FindRuns final : public Operation {
public:
    FindRuns(const RunsDesc& desc, const KeyOrder& key);

    [[nodiscard]] std::uint64_t binding_limit(const Device& device) const override;
    void measure_scratch(const Platform& platform, std::uint64_t elements,
                         ScratchArena& arena) const override;
    void add_steps(Builder& builder) const override;
    [[nodiscard]] Kind kind(const Builder& builder) const override;
    void add_boundaries(const Platform& platform, Counts& counts) const override;
    /// Returns the number of keys that a group takes at a time.
    [[nodiscard]] std::uint32_t tile(const Platform& platform) const;

    OperandId keys = OperandId::none;
    OperandId offsets = OperandId::none;
    OperandId keys_out = OperandId::none;
    OperandId run_count = OperandId::none;

private:
    /// For shaders/ops/runs/keys.glsl.
    [[nodiscard]] Step reading_step(Name file, Shape shape, Name stage) const;
    /// For shaders/ops/runs/output.glsl.
    [[nodiscard]] Step writing_step(Name file, Shape shape) const;

    KeyOrder key_;
};

Result<FindRuns> describe(const RunsDesc& desc);

} // namespace glsort::detail
