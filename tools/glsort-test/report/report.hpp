// What a run found. The console and every report format are views of this.
#pragma once

#include "common/cases/case.hpp"
#include "common/gl/context.hpp"
#include "console.hpp"
#include "timing/clocks.hpp"
#include "trace/comparison.hpp"

#include <inspect/hooks.hpp>

namespace glsort::tool {

struct ReportOptions {
    std::string json_file;
    std::string junit_file;
    std::string html_file;
    /// The whole command line, the program first.
    std::vector<std::string> arguments{"glsort-test"};
};

struct CaseReport {
    support::Case spec;
    Path requested_path = Path::automatic;
    support::Outcome outcome;
    /// Runs this case alone.
    std::string command;
    /// What tracing found out about a failure, or why there is no trace.
    std::string diagnosis{};
    std::string dump_folder{};
    /// Why the dump is incomplete, if it is.
    std::string dump_failure{};
    /// The GPU's clocks during the outcome's times. There are none without a time, or on a software renderer.
    std::optional<Clocks> clocks{};
};

/// A path that was asked for and ran no case.
struct UnusablePath {
    Path path = Path::automatic;
    /// Skipped if the device lacks it, failed if it is broken.
    support::Verdict verdict = support::Verdict::skipped;
    std::string reason;
};

struct DeviceReport {
    /// The number that `--device` takes.
    std::size_t number = 0;
    support::DeviceIdentity identity;
    detail::Device limits;
    /// The most u32 keys that the device sorts, or 0 if no sorter could be made.
    std::uint64_t max_count = 0;
    std::vector<PathSupport> paths;
    std::string step_down_reason;
    std::vector<UnusablePath> unusable_paths;
    std::vector<CaseReport> cases;
    /// The recorded cases. `traces_of` adds what the fields above say.
    DeviceTrace trace;
};

/// One of the sweeps that `qualify` runs in turn. Its cases end where the next part's begin.
struct Part {
    std::string title;
    bool is_benchmark = false;
    std::size_t first_case = 0;
};

struct Report {
    std::string command;
    std::vector<std::string> arguments;
    std::vector<DeviceReport> devices;
    std::optional<Comparison> comparison{};
    /// Only `qualify` has parts, and it has one device.
    std::vector<Part> parts{};
};

struct Tally {
    std::size_t passed = 0;
    std::size_t failed = 0;
    std::size_t skipped = 0;

    void add(support::Verdict verdict);
    /// Passed only if everything did.
    [[nodiscard]] support::Verdict verdict() const;
};

/// Cases and unusable paths.
Tally tally(const Report& report);
/// Rows and path problems.
Tally tally(const Comparison& comparison);
ExitCode verdict_of(const Comparison& comparison, bool fail_on_skip);
/// The verdict of `qualify`. A device that only lacks a path or memory passes, unless it sorted nothing.
support::Verdict qualification_of(const Report& report);

/// Whether it ran a case or had a path fail.
bool has_trace(const DeviceReport& device);
/// Gives the trace of each device that has one.
Traces traces_of(const Report& report);
/// The path, the time, and a skip or failure.
RunTrace run_without_stages(const CaseReport& report);

/// CMake's name for it, such as "Release".
std::string build_type();
const char* to_string(detail::SubgroupApi api);

/// Call it before the run: it throws an InputError if a report could not be written, or would replace an
/// input.
void check_report_files(const ReportOptions& options, const std::vector<std::string>& inputs = {},
                        const std::string& trace_file = "");
/// One that cannot be written does not stop the others.
void write_reports(const Report& report, const ReportOptions& options, Console& console);

std::string to_json(const Report& report);
std::string to_junit(const Report& report);
std::string to_html(const Report& report);

} // namespace glsort::tool
