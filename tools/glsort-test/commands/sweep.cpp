#include "commands/sweep.hpp"

#include "input/case_list.hpp"
#include "input/option_values.hpp"
#include "report/lines.hpp"
#include "run/sizes.hpp"

#include <algorithm>

namespace glsort::tool {
namespace {

using support::Case;

// Beyond these, awkward sizes would take most of a software renderer's time.
constexpr std::uint64_t awkward_limit = 1 << 22;
constexpr std::uint64_t feature_limit = 1 << 20;

// The options, checked before any device is opened.
struct Request {
    std::vector<Case> cases;
    std::optional<SizeList> sizes;
    std::vector<Path> paths;
    std::uint32_t repeats = 1;
};

std::vector<Case> take_shard(const std::vector<Case>& cases, const std::string& text) {
    if (text.empty()) return cases;
    const std::vector<std::string_view> parts = split(text, "/");
    const std::uint64_t part = to_unsigned(parts.front()).value_or(0);
    const std::uint64_t total = to_unsigned(parts.back()).value_or(0);
    if (parts.size() != 2 || part == 0 || part > total || total > cases.size()) {
        refuse_value("--shard", text,
                     "K/N with 1 <= K <= N <= " + std::to_string(cases.size()) +
                         ", the number of combinations");
    }
    // Neighbours share programs, so a part is a run of them.
    const auto edge = [&](std::uint64_t k) {
        return cases.begin() + static_cast<std::ptrdiff_t>(cases.size() * k / total);
    };
    return {edge(part - 1), edge(part)};
}

Request make_request(const SweepOptions& options, Console& console) {
    Request request;
    request.paths = parse_paths(options.device.path);
    request.repeats = static_cast<std::uint32_t>(parse_number("--repeat", options.repeat, {1, 1000000}, 1));
    if (!options.cases.sizes.empty()) request.sizes = parse_sizes(options.cases.sizes);
    check_report_files(options.report, options.cases);
    request.cases =
        take_shard(options.features ? make_feature_cases(options.cases) : make_cases(options.cases, console),
                   options.shard);
    return request;
}

std::string label_of(const Case& c) {
    const std::string options = support::to_options(c);
    return options.empty() ? "--key u32" : options;
}

class DeviceSweep {
public:
    DeviceSweep(const SweepOptions& options, const Request& request, Session& session, Console& console)
        : options_(options), request_(request), session_(session), console_(console) {}

    void run() {
        if (options_.features) console_.line();
        for (const Case& c : request_.cases) {
            ++combination_;
            if (options_.features) {
                run_feature(c);
            } else {
                run_table(c);
            }
        }
    }

private:
    enum class Print { every_case, only_trouble };

    // One line for all sizes and paths.
    void run_feature(const Case& c) {
        Sizes sizes = request_.sizes ? request_.sizes->sizes : Sizes{};
        if (!request_.sizes || request_.sizes->awkward) {
            const Sizes awkward = awkward_sizes(session_, c, feature_limit);
            sizes.insert(sizes.end(), awkward.begin(), awkward.end());
        }
        print_group(console_, label_of(with_count(c, 0)), run_sizes(c, sizes, Print::only_trouble));
    }

    // A line for each size and path, and one for all the awkward sizes.
    void run_table(const Case& c) {
        Sizes sizes = request_.sizes ? request_.sizes->sizes : default_sizes(c);
        if (c.input) sizes = {c.count};
        console_.line();
        console_.line("Sorting " + label_of(with_count(c, 0)));
        print_case_heading(console_);
        run_sizes(c, sizes, Print::every_case);
        if (c.input || (request_.sizes && !request_.sizes->awkward)) return;

        const Sizes awkward = awkward_sizes(session_, c, awkward_limit);
        const std::string label =
            std::to_string(awkward.size()) + " awkward sizes from 0 to " + std::to_string(awkward.back());
        print_group(console_, label, run_sizes(c, awkward, Print::only_trouble));
    }

    Tally run_sizes(const Case& pattern, const Sizes& sizes, Print print) {
        Tally tally;
        for (std::size_t i = 0; i < sizes.size(); ++i) {
            position_ = "[" + std::to_string(i + 1) + "/" + std::to_string(sizes.size()) + "] ";
            if (request_.cases.size() > 1) {
                position_.insert(0, "[" + std::to_string(combination_) + "/" +
                                        std::to_string(request_.cases.size()) + "]");
            }
            run_on_each_path(with_count(pattern, sizes[i]), print, tally);
        }
        return tally;
    }

    // The paths share one reference.
    void run_on_each_path(const Case& c, Print print, Tally& tally) {
        std::optional<std::string> skip = session_.reason_to_skip(c);
        std::optional<support::Workload> work;
        for (Session::Lane& lane : session_.lanes()) {
            CaseReport report{c, lane.path, {}, command_for(c, lane.path)};
            try {
                if (!skip && !work) {
                    show_progress(c, "the reference");
                    work = support::make_workload(c);
                }
                show_progress(c, to_string(lane.path));
                report.outcome = skip ? support::skipped(*skip) : lane.runner.run(*work, request_.repeats);
            } catch (const std::bad_alloc&) {
                skip = "the host ran out of memory";
                report.outcome = support::skipped(*skip);
            }
            tally.add(report.outcome.verdict);
            if (print == Print::every_case || !report.outcome.passed()) print_case(console_, report);
            session_.report().cases.push_back(std::move(report));
        }
    }

    [[nodiscard]] std::string command_for(const Case& c, Path path) const {
        const std::string command = session_.command_for(options_.report.arguments.front(), c, path);
        return request_.repeats == 1 ? command : command + " --repeat " + std::to_string(request_.repeats);
    }

    void show_progress(const Case& c, const std::string& activity) {
        console_.progress(position_ + std::to_string(c.count) + " elements: " + activity);
    }

    const SweepOptions& options_;
    const Request& request_;
    Session& session_;
    Console& console_;
    std::size_t combination_ = 0;
    std::string position_;
};

// Returns whether the device could run any of the paths.
bool sweep_device(const SweepOptions& options, const Request& request, Session& session, Console& console) {
    const DeviceReport& report = session.report();
    print_identity(console, report);
    for (const UnusablePath& path : report.unusable_paths) {
        console.line(std::string("Path ") + to_string(path.path) + " " + format_verdict(path.verdict) + ": " +
                     path.reason);
    }
    if (session.lanes().empty()) return false;
    DeviceSweep(options, request, session, console).run();
    session.update_report();
    if (!report.step_down_reason.empty())
        console.line("Path automatic stepped down: " + report.step_down_reason);
    return true;
}

} // namespace

ExitCode run_sweep(const SweepOptions& options, Console& console) {
    const Request request = make_request(options, console);
    warn_if_debug_build(console);

    Report report{"sweep", options.report.arguments, {}};
    bool ran = false;
    for (const ChosenDevice& device : choose_devices(options.device, support::list_devices())) {
        if (!report.devices.empty()) console.line();
        Session session(device, request.paths, options.device, report.devices.emplace_back());
        ran = sweep_device(options, request, session, console) || ran;
    }
    const Tally total = tally(report);
    if (ran) print_total(console, total);
    write_reports(report, options.report);
    if (!ran && total.failed == 0)
        throw support::NoDeviceError("no chosen device can run --path " + options.device.path);
    return total.failed != 0 || (options.fail_on_skip && total.skipped != 0) ? ExitCode::wrong_result
                                                                             : ExitCode::ok;
}

} // namespace glsort::tool
