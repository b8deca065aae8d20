#include "sweep/device_sweep.hpp"

#include "report/lines.hpp"
#include "trace/digest.hpp"

#include <algorithm>

namespace glsort::tool {
namespace {

using support::Case;
using support::Verdict;

// Beyond these, awkward sizes would take most of a software renderer's time.
constexpr std::uint64_t awkward_limit = 1 << 22;
constexpr std::uint64_t feature_limit = 1 << 20;

std::chrono::seconds timeout_for(const SweepRequest& request, const ChosenDevice& device) {
    if (request.timeout_seconds != 0) return std::chrono::seconds(request.timeout_seconds);
    return std::chrono::seconds(device.identity.software ? 1800 : 120);
}

} // namespace

DeviceSweep::DeviceSweep(const SweepOptions& options, const SweepRequest& request, const ChosenDevice& device,
                         bool records, DeviceReport& report, Console& console,
                         std::function<void()> end_after_hang)
    : options_(options), request_(request), device_(device), records_(records), report_(report),
      console_(console), watchdog_(timeout_for(request, device),
                                   [this, end = std::move(end_after_hang)](const std::string& message) {
                                       note_hang(message);
                                       end();
                                   }) {}

DeviceSweep::~DeviceSweep() {
    const Watchdog::Watch watch(watchdog_, "closing the device");
    examiner_.reset();
    session_.reset();
}

void DeviceSweep::open() {
    report_.number = device_.number;
    report_.identity = device_.identity;
    report_.trace.injected = options_.device.inject;
    std::vector<Path> paths = request_.paths;
    // A trace always holds the result as `automatic` gives it.
    if (!options_.trace_file.empty() && paths.front() != Path::automatic) paths.push_back(Path::automatic);
    const Watchdog::Watch watch(watchdog_, "opening the device");
    session_.emplace(device_, paths, options_.device, report_);
    examiner_.emplace(*session_, watchdog_, options_.device.make_clock_meter());
}

bool DeviceSweep::run() {
    open();
    if (report_.cases.empty()) {
        print_identity(console_, report_);
        for (const UnusablePath& path : report_.unusable_paths)
            print_unusable_path(console_, path);
    }
    const auto is_requested = [&](const Session::PathRunner& on_path) {
        return std::find(request_.paths.begin(), request_.paths.end(), on_path.path) != request_.paths.end();
    };
    if (std::none_of(session_->runners().begin(), session_->runners().end(), is_requested)) return false;

    if (options_.features) console_.line();
    for (const Series& series : request_.series) {
        if (examiner_->gpu_was_reset()) break;
        ++combination_;
        if (options_.features) {
            run_feature(series);
        } else {
            run_table(series);
        }
    }
    if (examiner_->gpu_was_reset()) console_.line("The reset ended this device's sweep.");
    note_step_down();
    return true;
}

void DeviceSweep::note_step_down() {
    session_->update_report();
    if (report_.step_down_reason.empty()) return;
    console_.line("Path automatic stepped down: " + report_.step_down_reason);
    // A device without subgroups has no fast path to hide.
    if (report_.limits.subgroup_api == detail::SubgroupApi::none) return;
    report_.unusable_paths.push_back(
        {Path::automatic, Verdict::skipped, "stepped down: " + report_.step_down_reason});
}

// One line for all sizes and paths.
void DeviceSweep::run_feature(const Series& series) {
    Sizes sizes = series.sizes.sizes;
    if (series.sizes.awkward) {
        const Sizes awkward = awkward_sizes(*session_, series.pattern, feature_limit);
        sizes.insert(sizes.end(), awkward.begin(), awkward.end());
    }
    print_group(console_, label_of(series.pattern), run_sizes(series.pattern, sizes, Print::only_trouble));
}

// A line for each size and path, and one for all the awkward sizes.
void DeviceSweep::run_table(const Series& series) {
    console_.line();
    console_.line("Sorting " + label_of(series.pattern));
    print_case_heading(console_);
    run_sizes(series.pattern, series.sizes.sizes, Print::every_case);
    if (!series.sizes.awkward || examiner_->gpu_was_reset()) return;

    const Sizes awkward = awkward_sizes(*session_, series.pattern, awkward_limit);
    const std::string label =
        std::to_string(awkward.size()) + " awkward sizes from 0 to " + std::to_string(awkward.back());
    print_group(console_, label, run_sizes(series.pattern, awkward, Print::only_trouble));
}

Tally DeviceSweep::run_sizes(const Case& pattern, const Sizes& sizes, Print print) {
    Tally tally;
    for (std::size_t i = 0; i < sizes.size() && !examiner_->gpu_was_reset(); ++i) {
        position_ = "[" + std::to_string(i + 1) + "/" + std::to_string(sizes.size()) + "] ";
        if (request_.series.size() > 1)
            position_.insert(0, "[" + std::to_string(combination_) + "/" +
                                    std::to_string(request_.series.size()) + "]");
        run_on_each_path(with_count(pattern, sizes[i]), print, tally);
    }
    return tally;
}

Examination DeviceSweep::examination_for(Path path, bool recorded, Print print) {
    Examination how;
    how.repeats = request_.repeats;
    how.time_well = print == Print::every_case;
    how.keep_result = recorded;
    // Beside named paths, the passes of `automatic` would be those of one of them.
    how.trace_every_pass = recorded && (path != Path::automatic || session_->runners().size() == 1);
    how.check_stages = options_.check_stages || !options_.device.inject.empty();
    how.dump_only_failure = !request_.sizes_given;
    // A whole sweep would fill a disk.
    if (request_.sizes_given || dumped_paths_.count(path) == 0) how.dump_root = options_.dump;
    return how;
}

// The paths share one reference.
void DeviceSweep::run_on_each_path(const Case& c, Print print, Tally& tally) {
    // The awkward sizes of a default sweep are this device's own, and line up with no other's.
    recording_ = records_ && (print == Print::every_case || request_.sizes_given || options_.features);
    if (recording_) report_.trace.cases.push_back({c.count, defining_options(c), c.input_file, 0, {}});
    std::optional<std::string> skip = session_->reason_to_skip(c);
    std::optional<support::Workload> work;
    for (Session::PathRunner& on_path : session_->runners()) {
        if (examiner_->gpu_was_reset()) break;
        CaseReport report{
            c, on_path.path, {}, session_->command_for(options_.report.arguments.front(), c, on_path.path)};
        if (request_.repeats != 1) report.command += " --repeat " + std::to_string(request_.repeats);
        running_ = report;
        RunTrace run;
        try {
            if (!skip && !work) {
                show_progress(c, "the reference");
                work = support::make_workload(c);
                if (recording_) report_.trace.cases.back().input_digest = input_digest(*work);
            }
            show_progress(c, to_string(on_path.path));
            if (!skip)
                run = examiner_->examine(on_path, *work, examination_for(on_path.path, recording_, print),
                                         report);
        } catch (const std::bad_alloc&) {
            skip = "the host ran out of memory";
        }
        if (skip) {
            if (report.outcome.verdict != Verdict::failed) report.outcome = support::skipped(*skip);
            run = run_without_stages(report);
        }
        running_.reset();
        tally.add(report.outcome.verdict);
        add(std::move(report), std::move(run), print);
    }
}

void DeviceSweep::add(CaseReport report, RunTrace run, Print print) {
    const bool remarkable = !report.outcome.passed() || !report.diagnosis.empty();
    if (print == Print::every_case || remarkable) print_case(console_, report);
    if (!report.dump_failure.empty()) console_.lose_output(report.dump_failure);
    if (!report.dump_folder.empty()) dumped_paths_.insert(report.requested_path);
    if (recording_) report_.trace.cases.back().runs.push_back(std::move(run));
    report_.cases.push_back(std::move(report));
}

void DeviceSweep::note_hang(const std::string& message) {
    if (!running_) {
        report_.unusable_paths.push_back({request_.paths.front(), Verdict::failed, message});
        return print_unusable_path(console_, report_.unusable_paths.back());
    }
    running_->outcome.verdict = Verdict::failed;
    running_->outcome.message = message;
    add(*running_, run_without_stages(*running_), Print::every_case);
}

void DeviceSweep::show_progress(const Case& c, const std::string& activity) {
    console_.progress(position_ + std::to_string(c.count) + " elements: " + activity);
}

} // namespace glsort::tool
