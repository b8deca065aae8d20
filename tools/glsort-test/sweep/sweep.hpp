// Sorts, checks and times cases at many sizes, on each chosen device.
#pragma once

#include "report/report.hpp"
#include "session/case_list.hpp"
#include "session/device_choice.hpp"

namespace glsort::tool {

struct SweepOptions {
    CaseOptions cases;
    DeviceOptions device;
    ReportOptions report;
    bool features = false;
    std::string shard;
    std::string repeat;
    std::string timeout;
    bool fail_on_skip = false;
    bool check_stages = false;
    std::string against;
    std::string dump;
    /// Set for `record`.
    std::string trace_file;
};

/// It is `record` if the options have a `trace_file`. Throws InputError and support::NoDeviceError.
ExitCode run_sweep(const SweepOptions& options, Console& console);

} // namespace glsort::tool
