// Follows the tree of partial results from which a reduction takes its segments' results.
#pragma once

#include "common/cases/workload.hpp"
#include "trace/snapshots.hpp"
#include "trace/stage_log.hpp"

namespace glsort::tool {

void check_partial_results(const support::Workload& work, const detail::Plan& plan, const Snapshot& snapshot,
                           StageLog& log);

} // namespace glsort::tool
