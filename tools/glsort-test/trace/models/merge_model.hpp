// Follows the merge sort of records: each tile alone, then runs of doubling length.
#pragma once

#include "common/cases/operations/records.hpp"
#include "trace/snapshots.hpp"
#include "trace/stage_log.hpp"

namespace glsort::tool {

class MergeModel {
public:
    MergeModel(const support::Workload& work, StageLog& log);

    void check_tiles(const Snapshot& snapshot);
    /// It also makes the pass that `check_merge` then checks.
    void check_partition(const Snapshot& snapshot);
    void check_merge(const Snapshot& snapshot);

private:
    void check_items(const Snapshot& snapshot);

    const support::Array& records_;
    std::function<bool(std::uint64_t, std::uint64_t)> less_;
    StageLog& log_;
    /// The input position of each live record, after the stages so far.
    support::Words order_;
};

} // namespace glsort::tool
