// The workloads of find_ranges, gather and scan.
#pragma once

#include "common/cases/workload.hpp"

namespace glsort::support {

/// The keys' compared bits rise, and reach a little past the last range.
void add_ranges_arrays(Workload& work);
/// The indices are random, with a few past the end.
void add_gather_arrays(Workload& work);
void add_scan_arrays(Workload& work);

} // namespace glsort::support
