// Follows the merge sort of records: each tile alone, then runs of doubling length.
#pragma once

#include "common/cases/records.hpp"
#include "common/cases/workload.hpp"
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
    [[nodiscard]] auto comparison() const;
    void check_items(const Snapshot& snapshot);

    const support::Array& records_;
    const support::RecordKind& kind_;
    support::ComparatorData data_;
    StageLog& log_;
    /// The input position of each live record, after the stages so far.
    support::Words order_;
};

} // namespace glsort::tool
