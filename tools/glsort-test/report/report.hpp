// What a run found. The console and every report format are views of this.
#pragma once

#include "options.hpp"
#include "support/gl/context.hpp"

namespace glsort::tool {

struct CaseReport {
    support::Case spec;
    Path requested_path = Path::automatic;
    support::Outcome outcome;
    /// Runs this case alone.
    std::string command;
};

/// A path that was asked for and ran no case.
struct UnusablePath {
    Path path = Path::automatic;
    /// Skipped if the device lacks it, failed if it is broken.
    support::Verdict verdict = support::Verdict::skipped;
    std::string reason;
};

struct DeviceReport {
    /// As `--device` takes it.
    std::size_t number = 0;
    support::DeviceIdentity identity;
    detail::Device limits;
    /// Of u32 keys. 0 if no sorter could be made.
    std::uint64_t max_count = 0;
    std::vector<PathSupport> paths;
    std::string step_down_reason;
    std::vector<UnusablePath> unusable_paths;
    std::vector<CaseReport> cases;
};

struct Report {
    std::string command;
    std::vector<std::string> arguments;
    std::vector<DeviceReport> devices;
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

/// CMake's name for it, such as "Release".
std::string build_type();
const char* to_string(detail::SubgroupApi api);

/// Call it before the run: it throws an InputError if a report could not be written, or would replace an
/// input.
void check_report_files(const ReportOptions& options, const CaseOptions& cases = {});
void write_reports(const Report& report, const ReportOptions& options);

std::string to_json(const Report& report);

} // namespace glsort::tool
