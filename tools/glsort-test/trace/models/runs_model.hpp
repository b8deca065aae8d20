// Follows the two stages of a search for runs.
#pragma once

#include "common/cases/workload.hpp"
#include "trace/snapshots.hpp"
#include "trace/stage_log.hpp"

namespace glsort::tool {

void check_marked_runs(const support::Workload& work, const Snapshot& snapshot, StageLog& log);
void check_written_runs(const support::Workload& work, const Snapshot& snapshot, StageLog& log);

} // namespace glsort::tool
