#pragma once

#include "bench/frames.hpp"
#include "console.hpp"
#include "report/report.hpp"
#include "session/case_list.hpp"
#include "session/device_choice.hpp"

namespace glsort::tool {

struct BenchOptions {
    CaseOptions cases;
    SceneOptions scenes;
    DeviceOptions device;
    ReportOptions report;
    std::string repeat;
    bool tune = false;
    /// Optional: timed beside each sort.
    Peer* peer = nullptr;
};

ExitCode run_bench(const BenchOptions& options, Console& console);

/// `bench` on the simulator: executed instructions in place of times.
ExitCode count_instructions(const BenchOptions& options, Console& console);

} // namespace glsort::tool
