#include "sweep/sweep.hpp"

#include "report/comparison_lines.hpp"
#include "report/lines.hpp"
#include "sweep/device_sweep.hpp"
#include "trace/trace_file.hpp"

#include <algorithm>
#include <cstdlib>

namespace glsort::tool {
namespace {

// The comparison is about what this run tried.
Traces keep_cases_that_ran(Traces references, const Traces& live, Console& console) {
    std::set<std::pair<std::string, std::uint64_t>> ran;
    for (const DeviceTrace& device : live) {
        for (const CaseTrace& c : device.cases)
            ran.emplace(title_of(c), c.count);
    }
    const auto did_not_run = [&](const CaseTrace& c) { return ran.count({title_of(c), c.count}) == 0; };
    for (DeviceTrace& device : references) {
        const std::size_t held = device.cases.size();
        device.cases.erase(std::remove_if(device.cases.begin(), device.cases.end(), did_not_run),
                           device.cases.end());
        if (device.cases.size() == held) continue;
        console.line("Not run here: " + std::to_string(held - device.cases.size()) + " of the " +
                     std::to_string(held) + " cases of " + device.source);
    }
    return references;
}

// All that follows the last case, which may be one that hung.
void conclude(const SweepOptions& options, const SweepRequest& request, Report& report, Console& console) {
    const Traces live = traces_of(report);
    std::string bytes;
    if (!live.empty() && save(console, options.trace_file, [&] { return bytes = encode_traces(live); })) {
        console.line();
        console.line("Wrote " + options.trace_file + " (" + format_bytes(bytes.size()) + ")");
    }
    if (!live.empty() && live.size() + request.references.size() > 1) {
        console.line();
        Traces sides = keep_cases_that_ran(request.references, live, console);
        sides.insert(sides.end(), live.begin(), live.end());
        report.comparison = compare(std::move(sides));
        print_comparison(console, *report.comparison);
    }
    print_total(console, tally(report));
    write_reports(report, options.report, console);
}

std::string first_skip(const Report& report) {
    for (const DeviceReport& device : report.devices) {
        if (!device.cases.empty()) return ": " + device.cases.front().outcome.message;
    }
    return "";
}

// A wrong sort outranks whatever else goes wrong.
void conclude_failure(const SweepOptions& options, const SweepRequest& request, Report& report,
                      Console& console) {
    try {
        conclude(options, request, report, console);
    } catch (const std::exception& error) {
        console.error(error.what());
    }
}

[[noreturn]] void end_after_hang(const SweepOptions& options, const SweepRequest& request, Report& report,
                                 Console& console) {
    conclude_failure(options, request, report, console);
    // Destructors and exit handlers would wait for the driver.
    std::_Exit(static_cast<int>(ExitCode::wrong_result));
}

} // namespace

ExitCode run_sweep(const SweepOptions& options, Console& console) {
    const SweepRequest request = make_request(options, console);
    warn_if_debug_build(console);
    const std::vector<ChosenDevice> devices = choose_devices(options.device, options.device.list_devices());
    const bool records = !options.trace_file.empty() || !options.against.empty() ||
                         !options.report.html_file.empty() || devices.size() > 1;

    Report report{options.trace_file.empty() ? "sweep" : "record", options.report.arguments, {}};
    bool ran = false;
    bool injection_reached = false;
    try {
        for (const ChosenDevice& device : devices) {
            if (!report.devices.empty()) console.line();
            DeviceSweep sweep(options, request, device, records, report.devices.emplace_back(), console,
                              [&] { end_after_hang(options, request, report, console); });
            ran = sweep.run() || ran;
            injection_reached = injection_reached || sweep.injection_reached();
        }
    } catch (const std::exception& error) {
        if (tally(report).failed == 0) throw;
        console.error(error.what());
    }
    const Tally total = tally(report);
    if (total.failed != 0) {
        conclude_failure(options, request, report, console);
        return ExitCode::wrong_result;
    }
    if (!ran) {
        write_reports(report, options.report, console);
        throw support::NoDeviceError("no chosen device can run --path " + options.device.path);
    }
    conclude(options, request, report, console);

    if (total.passed == 0 && !options.fail_on_skip)
        throw InputError("nothing was sorted" + first_skip(report));
    if (!options.device.inject.empty() && injection_reached)
        console.warning("--inject " + options.device.inject + " changed no output of these sorts");
    if (!options.device.inject.empty() && !injection_reached)
        throw InputError("--inject " + options.device.inject +
                         " changed nothing: none of these sorts has that stage");
    const ExitCode compared =
        report.comparison ? verdict_of(*report.comparison, options.fail_on_skip) : ExitCode::ok;
    return options.fail_on_skip && total.skipped != 0 ? ExitCode::wrong_result : compared;
}

} // namespace glsort::tool
