// One run that tells whether a device runs glsort rightly and how fast, and leaves a page to pass on.
#pragma once

#include "console.hpp"
#include "session/device_choice.hpp"

namespace glsort::tool {

struct QualifyOptions {
    std::string folder = "glsort-report";
    DeviceOptions device;
    std::string sizes;
    std::string shard;
    std::string timeout;
    bool thorough = false;
    bool fail_on_skip = false;
    /// What the reports give as the command line. It holds no path, which could hold the user's name.
    std::vector<std::string> arguments{"glsort-test", "qualify"};
};

/// Throws InputError and support::NoDeviceError.
ExitCode run_qualify(const QualifyOptions& options, Console& console);

} // namespace glsort::tool
