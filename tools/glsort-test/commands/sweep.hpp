#pragma once

#include "console.hpp"
#include "errors.hpp"
#include "options.hpp"

namespace glsort::tool {

/// `glsort-test sweep`. Throws InputError and support::NoDeviceError.
ExitCode run_sweep(const SweepOptions& options, Console& console);

} // namespace glsort::tool
