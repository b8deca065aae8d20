// Records, in the order of a comparator.
#pragma once

#include "ops/user_inputs.hpp"

namespace glsort::detail {

/// Records of more words than this are sorted by index.
inline constexpr std::uint32_t widest_moved_record = 4;

class RecordSort final : public Operation {
public:
    RecordSort(const RecordSortDesc& desc, const UserFacts& comparator);

    [[nodiscard]] std::uint64_t binding_limit(const Device& device) const override;
    void measure_scratch(const Platform& platform, std::uint64_t elements,
                         ScratchArena& arena) const override;
    void add_steps(Builder& builder) const override;
    [[nodiscard]] Kind kind(const Builder& builder) const override;
    void add_boundaries(const Platform& platform, Counts& counts) const override;

    OperandId records = OperandId::none;
    OperandId indices = OperandId::none;
    std::array<OperandId, 2> buffers{OperandId::none, OperandId::none};

private:
    /// Large records are sorted by index, and move once at the end.
    [[nodiscard]] bool gathers() const { return job_.by_index && !operands.has(indices); }
    /// Returns the job with its ranges. `gathered` receives such records.
    MergeJob take_scratch(const Platform& platform, std::uint64_t elements, ScratchArena& arena,
                          Range& gathered) const;

    MergeJob job_;
};

bool sorts_by_index(const RecordSortDesc& desc, const UserFacts& comparator);
Result<RecordSort> describe(const RecordSortDesc& desc, const UserFacts& comparator);

} // namespace glsort::detail
