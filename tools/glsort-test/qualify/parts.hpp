// The sweeps that `qualify` runs.
#pragma once

#include "qualify/qualify.hpp"
#include "sweep/sweep_request.hpp"

namespace glsort::tool {

struct PlannedPart {
    Part part;
    SweepOptions options;
    SweepRequest request;
};

/// A part is traced pass by pass if its options have `trace_file`. Throws InputError.
std::vector<PlannedPart> plan_parts(const QualifyOptions& options, const std::string& trace_file,
                                    Console& console);

} // namespace glsort::tool
