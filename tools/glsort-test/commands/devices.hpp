#pragma once

#include "console.hpp"
#include "errors.hpp"
#include "options.hpp"

namespace glsort::tool {

struct DevicesOptions {
    DeviceOptions device;
    ReportOptions report;
};

/// `glsort-test devices`. Throws InputError and support::NoDeviceError.
ExitCode run_devices(const DevicesOptions& options, Console& console);

} // namespace glsort::tool
