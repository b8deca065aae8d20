#include "sweep/examiner.hpp"

#include "common/cases/memory.hpp"
#include "common/gl/error_collector.hpp"
#include "trace/models/models.hpp"

namespace glsort::tool {
namespace {

using support::Outcome;
using support::Verdict;
using support::Workload;

// A race may need several tries to show again.
constexpr std::uint32_t least_traced_tries = 3;
constexpr std::uint32_t least_timed_runs = 5;

class NewKernels : public detail::Observer {
public:
    explicit NewKernels(std::vector<detail::Kernel>& known) : known_(known), known_before_(known.size()) {}

    [[nodiscard]] bool any() const { return known_.size() != known_before_; }

    void before_plan(const detail::Run& run) override {
        for (const detail::Step& step : run.plan.steps) {
            if (std::find(known_.begin(), known_.end(), step.kernel) == known_.end())
                known_.push_back(step.kernel);
        }
    }

private:
    std::vector<detail::Kernel>& known_;
    std::size_t known_before_;
};

// GL tells of a reset only once, and the library may have been the one to ask.
bool shows_reset(const Outcome& outcome) {
    return glGetGraphicsResetStatus() != GL_NO_ERROR || outcome.status == StatusCode::context_lost ||
           outcome.message.find("GL_CONTEXT_LOST") != std::string::npos;
}

// The arrays as the runner's last sort left them.
void log_result(const support::CaseRunner& runner, const Workload& work, const Outcome& outcome,
                StageLog& log) {
    log.open(result_stage);
    const bool sorted = !outcome.nanoseconds.empty() && outcome.status == StatusCode::ok;
    for (const support::Array& array : work.arrays) {
        if (!sorted || !array.after) continue;
        const support::Placement& place = runner.placement(array.role);
        log.check(kind_of(array, work.spec), *array.after,
                  place.buffer->download(place.offset, place.size / 4));
    }
    if (outcome.verdict == Verdict::failed) log.fault(outcome.message);
}

std::string describe_fault(const StageTrace& stage) {
    const std::string earlier = passes_before(stage.id, "matches the model", "match the model");
    return to_string(stage.id) + ": " + stage.fault + (earlier.empty() ? "" : "; " + earlier);
}

// A traced sort's fault must show in the trace even if no recorded stage holds it.
void keep_fault(RunTrace& trace, const std::string& fault) {
    if (first_fault(trace.stages) != nullptr) return;
    StageTrace& last = trace.stages.emplace_back();
    last.id.name = "traced result";
    last.fault = fault;
}

} // namespace

Examiner::Examiner(Session& session, Watchdog& watchdog, std::unique_ptr<ClockMeter> meter)
    : session_(session), watchdog_(watchdog), snapshots_(session.report().identity.software) {
    const bool software = session.report().identity.software;
    if (software && !meter) return;
    stopwatch_.emplace(software, std::move(meter));
    // The checked sorts have warmed the driver.
    stopwatch_->warm_up_time = std::chrono::milliseconds(10);
    stopwatch_->on_progress = [this] { watchdog_.note_progress(); };
}

void Examiner::note_any_reset(Outcome& outcome, const char* activity) {
    if (!shows_reset(outcome)) return;
    gpu_was_reset_ = true;
    outcome.verdict = Verdict::failed;
    outcome.status = StatusCode::context_lost;
    outcome.message = std::string("the GPU was reset during ") + activity;
}

Outcome Examiner::run(Session::PathRunner& on_path, const Workload& work, std::uint32_t repeats,
                      const char* activity) {
    const Watchdog::Watch watch(watchdog_, activity);
    on_path.runner.before_sort = [this] { watchdog_.note_progress(); };
    Outcome outcome = on_path.runner.run(work, repeats);
    on_path.runner.before_sort = nullptr;
    session_.observers().rethrow_error();
    note_any_reset(outcome, activity);
    return outcome;
}

// A driver may compile a kernel at its first dispatch. That run is checked, and another one is timed.
Outcome Examiner::run_warm(Session::PathRunner& on_path, const Workload& work, std::uint32_t repeats) {
    NewKernels new_kernels(warm_kernels_[on_path.path]);
    const Observers::Attachment attachment(session_.observers(), new_kernels);
    Outcome outcome = run(on_path, work, repeats, "the sort");
    // The median of more runs leaves the first out anyway.
    if (outcome.passed() && new_kernels.any() && repeats == 1)
        outcome = run(on_path, work, repeats, "the sort");
    return outcome;
}

// While the CPU uploads and checks, the GPU idles and slows. The stopwatch keeps both steps on the GPU.
void Examiner::time_again(Session::PathRunner& on_path, const Workload& work, std::uint32_t repeats,
                          CaseReport& report) {
    const bool software = session_.report().identity.software;
    if (support::memory_shortage(0, 2 * footprint_of(work.spec).array_bytes, support::query_free_memory(),
                                 software))
        return;
    constexpr const char* activity = "a timed sort";
    const Watchdog::Watch watch(watchdog_, activity);
    support::ErrorCollector errors;
    Outcome& outcome = report.outcome;
    try {
        stopwatch_->load(on_path.runner, work);
        SortTimes times = stopwatch_->time_sort(on_path.runner, std::max(repeats, least_timed_runs));
        if (const std::vector<std::string> found = errors.take(); !found.empty())
            throw SortFailure(found.front());
        outcome.nanoseconds = std::move(times.gpu_samples);
        report.clocks = times.clocks;
    } catch (const SortFailure& failure) {
        outcome.verdict = Verdict::failed;
        outcome.message = failure.what() + std::string(" (in a timed run, after a right one)");
    } catch (const support::OutOfMemoryError&) {
        // A plain run leaves the result in the arrays again, with an unchecked time.
        stopwatch_->unload();
        errors.take();
        outcome = on_path.runner.run(work);
    }
    stopwatch_->unload();
    note_any_reset(outcome, activity);
}

Examiner::Traced Examiner::run_traced(Session::PathRunner& on_path, const Workload& work) {
    snapshots_.forget();
    const Observers::Attachment attachment(session_.observers(), snapshots_);
    const Outcome outcome = run(on_path, work, 1, "the traced sort");
    const bool sorted = !outcome.nanoseconds.empty() && !gpu_was_reset_;
    if (!snapshots_.shortage().empty() && !gpu_was_reset_)
        return {support::skipped(""), snapshots_.shortage()};
    return {outcome, sorted ? "" : outcome.message};
}

Stages Examiner::check_traced(const Traced& traced, Session::PathRunner& on_path, const Workload& work,
                              Dump* dump) {
    StageLog log(dump != nullptr ? dump->listener() : StageLog::Listener{});
    check_stages(work, snapshots_, log);
    if (dump != nullptr) log_result(on_path.runner, work, traced.outcome, log);
    Stages stages = log.take();
    if (dump != nullptr) {
        dump->finish(stages);
        stages.pop_back();
    }
    return stages;
}

std::string Examiner::diagnose(Session::PathRunner& on_path, const Workload& work, std::uint32_t repeats,
                               Dump* dump) {
    const std::uint32_t tries = std::max(repeats, least_traced_tries);
    Traced traced = run_traced(on_path, work);
    for (std::uint32_t tried = 1; tried < tries && traced.outcome.passed(); ++tried)
        traced = run_traced(on_path, work);
    if (!traced.obstacle.empty()) return "not traced: " + traced.obstacle;

    const Stages stages = check_traced(traced, on_path, work, dump);
    if (const StageTrace* stage = first_fault(stages)) return describe_fault(*stage);
    if (!traced.outcome.passed())
        return "every stage matches the model, so the fault lies outside their outputs: " +
               traced.outcome.message;
    return "the failure did not repeat in " + std::to_string(tries) +
           " traced runs. That points to a race, which the trace's copies may hide: try a larger --repeat";
}

void Examiner::look_for_undone_fault(Session::PathRunner& on_path, const Workload& work, CaseReport& report) {
    const Traced traced = run_traced(on_path, work);
    if (traced.outcome.verdict == Verdict::skipped) {
        report.diagnosis = "not traced: " + traced.obstacle;
        return;
    }
    const Stages stages = traced.obstacle.empty() ? check_traced(traced, on_path, work, nullptr) : Stages{};
    const StageTrace* stage = first_fault(stages);
    if (stage == nullptr && traced.outcome.passed()) return;
    report.outcome.verdict = Verdict::failed;
    report.outcome.message = traced.outcome.passed()
                                 ? "the result is right, but a stage on the way is not"
                                 : "the untraced sort was right, but a traced one was not";
    report.diagnosis = stage != nullptr ? describe_fault(*stage) : traced.outcome.message;
}

void Examiner::trace_every_pass(Path path, const Workload& work, Dump* dump, CaseReport& report,
                                RunTrace& trace) {
    const Result<Session::PathRunner*> on_path = [&] {
        const Watchdog::Watch watch(watchdog_, "creating a sorter");
        return session_.every_pass_runner(path);
    }();
    Traced traced;
    if (on_path) {
        traced = run_traced(**on_path, work);
    } else {
        traced.outcome.verdict = Verdict::failed;
        traced.obstacle = traced.outcome.message = on_path.message();
    }
    if (traced.obstacle.empty()) trace.stages = check_traced(traced, **on_path, work, dump);
    if (traced.outcome.verdict == Verdict::skipped) {
        trace.skipped = "not traced: " + traced.obstacle;
        if (report.diagnosis.empty()) report.diagnosis = trace.skipped;
    }
    if (traced.outcome.verdict == Verdict::failed) keep_fault(trace, traced.outcome.message);

    const StageTrace* stage = first_fault(trace.stages);
    if (stage == nullptr || !report.outcome.passed()) return;
    report.outcome.verdict = Verdict::failed;
    report.outcome.message = "the untraced sort was right, but a traced sort with every pass was not";
    report.diagnosis = describe_fault(*stage);
}

RunTrace Examiner::examine(Session::PathRunner& on_path, const Workload& work, const Examination& how,
                           CaseReport& report) {
    const Outcome& outcome = report.outcome = run_warm(on_path, work, how.repeats);
    if (stopwatch_ && !outcome.nanoseconds.empty()) report.clocks = Clocks::unchecked;
    if (stopwatch_ && how.time_well && outcome.passed()) time_again(on_path, work, how.repeats, report);
    RunTrace trace = run_without_stages(report);
    if (outcome.verdict == Verdict::skipped || outcome.status != StatusCode::ok) return trace;

    const bool failed = !outcome.passed();
    StageLog result;
    if (how.keep_result) log_result(on_path.runner, work, outcome, result);
    std::optional<Dump> dump;
    if (!how.dump_root.empty() && (failed || !how.dump_only_failure)) {
        const std::string name = "device" + std::to_string(session_.report().number) + " " +
                                 to_string(on_path.path) + " n" + std::to_string(work.spec.count) + " " +
                                 defining_options(work.spec);
        report.dump_folder = dump.emplace(how.dump_root, name, work, report.command).folder();
    }
    Dump* const target = dump ? &*dump : nullptr;

    if (failed) report.diagnosis = diagnose(on_path, work, how.repeats, target);
    if (!failed && how.check_stages) look_for_undone_fault(on_path, work, report);
    Stages results = result.take();
    for (StageTrace& stage : results) {
        if (failed) stage.fault += "; traced as it ran: " + report.diagnosis;
    }
    trace.stages.clear();
    if (!gpu_was_reset_ && (how.trace_every_pass || (dump && !failed)))
        trace_every_pass(on_path.path, work, failed ? nullptr : target, report, trace);
    if (!failed && !outcome.passed()) keep_fault(trace, outcome.message + ": " + report.diagnosis);
    trace.stages.insert(trace.stages.end(), results.begin(), results.end());
    if (dump) report.dump_failure = dump->failure();
    return trace;
}

} // namespace glsort::tool
