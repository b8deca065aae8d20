// Gives CUB the work of `reduce`, `find_runs` or a compaction.
#pragma once

#include "common/cases/workload.hpp"
#include "cub_primitives.hpp"

namespace glsort::cub_bench {

/// Nothing if none of the primitives does this work.
std::optional<PrimitiveJob> primitive_job(const support::Workload& work);

} // namespace glsort::cub_bench
