// What each stage of a sort must leave behind, worked out on the CPU from the case's input.
#pragma once

#include "common/cases/workload.hpp"
#include "trace/snapshots.hpp"
#include "trace/stage_log.hpp"

namespace glsort::tool {

/// Logs every stage of a traced sort of `work`, with its expected and its found outputs.
void check_stages(const support::Workload& work, const Snapshots& snapshots, StageLog& log);

} // namespace glsort::tool
