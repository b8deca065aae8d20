// Follows the stage that gathers a depth sort's vertices where they exceed a binding.
#pragma once

#include "common/cases/workload.hpp"
#include "trace/snapshots.hpp"
#include "trace/stage_log.hpp"

namespace glsort::tool {

void check_gathered_vertices(const support::Workload& work, const Snapshot& snapshot, StageLog& log);

} // namespace glsort::tool
