#include "qualify/qualify.hpp"

#include "qualify/parts.hpp"
#include "qualify/stored_traces.hpp"
#include "report/comparison_lines.hpp"
#include "report/lines.hpp"
#include "sweep/device_sweep.hpp"
#include "trace/trace_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

namespace glsort::tool {
namespace {

using support::Verdict;

DeviceTrace stored_trace() {
    Traces parts;
    for (const std::string& text : stored_trace_files())
        parts.push_back(std::move(decode_traces(text, "built in").front()));
    std::vector<CaseTrace>& cases = parts.front().cases;
    for (std::size_t i = 1; i < parts.size(); ++i)
        cases.insert(cases.end(), parts[i].cases.begin(), parts[i].cases.end());
    return std::move(parts.front());
}

DeviceTrace keep_cases_also_in(DeviceTrace trace, const DeviceTrace& other) {
    const auto is_missing = [&](const CaseTrace& c) {
        return std::none_of(other.cases.begin(), other.cases.end(), [&](const CaseTrace& theirs) {
            return theirs.count == c.count && theirs.options == c.options;
        });
    };
    trace.cases.erase(std::remove_if(trace.cases.begin(), trace.cases.end(), is_missing), trace.cases.end());
    return trace;
}

// Each part opens the device anew, and finds the same paths lacking.
void drop_repeats(std::vector<UnusablePath>& paths) {
    for (auto first = paths.begin(); first != paths.end(); ++first) {
        const auto repeats = [&](const UnusablePath& later) {
            return later.path == first->path && later.reason == first->reason;
        };
        paths.erase(std::remove_if(first + 1, paths.end(), repeats), paths.end());
    }
}

class Qualification {
public:
    Qualification(const QualifyOptions& options, Console& console)
        : options_(options), console_(console), report_{"qualify", options.arguments, {DeviceReport{}}} {
        std::error_code error;
        std::filesystem::create_directories(options.folder, error);
        if (error) throw InputError(options.folder + ": cannot be made a folder: " + error.message());
        files_ = {file("json"), file("xml"), file("html")};
        check_report_files(files_, {}, file("trace"));
    }

    ExitCode run() {
        const std::vector<PlannedPart> parts = plan_parts(options_, file("trace"), console_);
        const ChosenDevice chosen = choose_devices(options_.device, options_.device.list_devices()).front();
        device().number = chosen.number;
        device().identity = chosen.identity;
        for (const PlannedPart& part : parts) {
            report_.parts.push_back(part.part);
            console_.line(
                fmt::format("== Part {} of {}: {}", report_.parts.size(), parts.size(), part.part.title));
            run_part(part, chosen);
            console_.line();
        }
        return conclude();
    }

private:
    [[nodiscard]] std::string file(const std::string& extension) const {
        return (std::filesystem::path(options_.folder) / ("report." + extension)).string();
    }

    DeviceReport& device() { return report_.devices.front(); }

    [[nodiscard]] UnusablePath stop(const std::string& cause) const {
        return {Path::automatic, Verdict::failed,
                fmt::format("stopped in the part \"{}\": {}", report_.parts.back().title, cause)};
    }

    void run_part(const PlannedPart& part, const ChosenDevice& chosen) {
        report_.parts.back().first_case = device().cases.size();
        // A driver's crash gives no chance to write, so the files tell of one until the next write.
        Report crashed = report_;
        crashed.devices.front().unusable_paths.push_back(stop("the program crashed or was interrupted"));
        write(crashed);
        try {
            const auto end_after_hang = [this] {
                // Destructors and exit handlers would wait for the driver.
                std::_Exit(static_cast<int>(conclude()));
            };
            DeviceSweep(part.options, part.request, chosen, !part.options.trace_file.empty(), device(),
                        console_, end_after_hang)
                .run();
        } catch (const std::exception& error) {
            device().unusable_paths.push_back(stop(error.what()));
            print_unusable_path(console_, device().unusable_paths.back());
        }
    }

    void write(Report& report) {
        drop_repeats(report.devices.front().unusable_paths);
        const Traces live = traces_of(report);
        if (live.empty()) {
            std::error_code ignored;
            std::filesystem::remove(file("trace"), ignored);
        } else {
            save(console_, file("trace"), [&] { return encode_traces(live); });
            DeviceTrace ours = keep_cases_also_in(live.front(), stored_);
            if (!ours.cases.empty()) report.comparison = compare({keep_cases_also_in(stored_, ours), ours});
        }
        write_reports(report, files_, console_);
    }

    ExitCode conclude() {
        write(report_);
        if (report_.comparison)
            console_.line("Against the trace of an " + stored_.renderer + ", " +
                          summarise(*report_.comparison));
        console_.line(describe_qualification(report_));
        console_.line("The page to attach to an issue is " + files_.html_file);
        const Verdict verdict = qualification_of(report_);
        if (verdict == Verdict::skipped) return ExitCode::no_device;
        if (verdict == Verdict::failed || (options_.fail_on_skip && tally(report_).skipped != 0))
            return ExitCode::wrong_result;
        return report_.comparison ? verdict_of(*report_.comparison, options_.fail_on_skip) : ExitCode::ok;
    }

    const QualifyOptions& options_;
    Console& console_;
    const DeviceTrace stored_ = stored_trace();
    ReportOptions files_;
    Report report_;
};

} // namespace

ExitCode run_qualify(const QualifyOptions& options, Console& console) {
    if (options.device.device == "all") throw InputError("qualify takes one device at a time");
    warn_if_debug_build(console);
    return Qualification(options, console).run();
}

} // namespace glsort::tool
