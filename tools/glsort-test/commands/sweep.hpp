#pragma once

#include "console.hpp"
#include "errors.hpp"
#include "options.hpp"

namespace glsort::tool {

/// `glsort-test sweep`, or with a `trace_file` `glsort-test record`. Throws InputError and
/// support::NoDeviceError.
ExitCode run_sweep(const SweepOptions& options, Console& console);

} // namespace glsort::tool
