#include "report/report.hpp"

#include "common/io/files.hpp"

#include <algorithm>

namespace glsort::tool {

using support::Verdict;

namespace {

std::string describe_build() {
#if defined(__clang__)
    const std::string compiler = "Clang " + std::to_string(__clang_major__);
#elif defined(__GNUC__)
    const std::string compiler = "GCC " + std::to_string(__GNUC__);
#elif defined(_MSC_VER)
    const std::string compiler = "MSVC " + std::to_string(_MSC_VER);
#else
    const std::string compiler = "unknown compiler";
#endif
    return std::string("glsort ") + version() + ", " + build_type() + ", " + compiler + ", " GLSORT_SYSTEM;
}

} // namespace

void Tally::add(Verdict verdict) {
    if (verdict == Verdict::passed) ++passed;
    if (verdict == Verdict::failed) ++failed;
    if (verdict == Verdict::skipped) ++skipped;
}

Verdict Tally::verdict() const {
    if (failed != 0) return Verdict::failed;
    return skipped != 0 || passed == 0 ? Verdict::skipped : Verdict::passed;
}

Tally tally(const Report& report) {
    Tally total;
    for (const DeviceReport& device : report.devices) {
        for (const UnusablePath& path : device.unusable_paths)
            total.add(path.verdict);
        for (const CaseReport& c : device.cases)
            total.add(c.outcome.verdict);
    }
    return total;
}

Tally tally(const Comparison& comparison) {
    Tally total;
    for (const DeviceTrace& side : comparison.sides) {
        for (const PathProblem& problem : side.path_problems)
            total.add(problem.broken ? Verdict::failed : Verdict::skipped);
    }
    for (const Grid& grid : comparison.grids) {
        for (const Row& row : grid.rows)
            total.add(row.verdict);
    }
    return total;
}

ExitCode verdict_of(const Comparison& comparison, bool fail_on_skip) {
    if (!comparison.obstacle.empty()) return ExitCode::bad_input;
    const Tally total = tally(comparison);
    return total.failed != 0 || (fail_on_skip && total.skipped != 0) ? ExitCode::wrong_result : ExitCode::ok;
}

Verdict qualification_of(const Report& report) {
    const Tally total = tally(report);
    if (total.failed != 0 || (report.comparison && tally(*report.comparison).failed != 0))
        return Verdict::failed;
    return total.passed == 0 ? Verdict::skipped : Verdict::passed;
}

bool has_trace(const DeviceReport& device) {
    const auto is_broken = [](const UnusablePath& path) { return path.verdict == Verdict::failed; };
    return !device.cases.empty() ||
           std::any_of(device.unusable_paths.begin(), device.unusable_paths.end(), is_broken);
}

Traces traces_of(const Report& report) {
    Traces traces;
    for (const DeviceReport& device : report.devices) {
        DeviceTrace trace = device.trace;
        trace.vendor = device.identity.vendor;
        trace.renderer = device.identity.renderer;
        trace.gl_version = device.identity.version;
        trace.software = device.identity.software;
        trace.subgroup_width = device.limits.subgroup_width;
        trace.build = describe_build();
        for (const UnusablePath& path : device.unusable_paths) {
            trace.path_problems.push_back(
                {to_string(path.path), path.verdict == Verdict::failed, path.reason});
        }
        if (has_trace(device)) traces.push_back(std::move(trace));
    }
    return traces;
}

RunTrace run_without_stages(const CaseReport& report) {
    const support::Outcome& outcome = report.outcome;
    RunTrace run;
    run.requested_path = to_string(report.requested_path);
    if (!outcome.nanoseconds.empty()) run.path = to_string(outcome.path);
    run.gpu_nanoseconds = outcome.median_nanoseconds();
    if (report.clocks) run.clocks = to_string(*report.clocks);
    if (outcome.verdict == Verdict::skipped) run.skipped = outcome.message;
    if (outcome.verdict == Verdict::failed) run.stages.push_back({result_stage, {}, outcome.message});
    return run;
}

std::string build_type() {
    return GLSORT_BUILD_TYPE;
}

const char* to_string(detail::SubgroupApi api) {
    if (api == detail::SubgroupApi::khr) return "KHR_shader_subgroup";
    return api == detail::SubgroupApi::arb ? "ARB_shader_ballot" : "none";
}

void check_report_files(const ReportOptions& options, const std::vector<std::string>& inputs,
                        const std::string& trace_file) {
    check_outputs({trace_file, options.json_file, options.junit_file, options.html_file}, inputs);
}

void write_reports(const Report& report, const ReportOptions& options, Console& console) {
    save(console, options.json_file, [&] { return to_json(report); });
    save(console, options.junit_file, [&] { return to_junit(report); });
    save(console, options.html_file, [&] { return to_html(report); });
}

} // namespace glsort::tool
