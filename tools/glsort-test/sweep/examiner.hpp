// Runs one case on one path: an untraced sort for the verdict, and traced ones to explain or record it.
#pragma once

#include "session/session.hpp"
#include "sweep/watchdog.hpp"
#include "timing/stopwatch.hpp"
#include "trace/dump.hpp"
#include "trace/snapshots.hpp"

#include <map>

namespace glsort::tool {

struct Examination {
    std::uint32_t repeats = 1;
    /// On a GPU, time a right sort again as `bench` does.
    bool time_well = false;
    /// Keep digests of the result.
    bool keep_result = false;
    /// Also trace a sort that runs every pass, which is what lines up with other devices.
    bool trace_every_pass = false;
    /// Trace the sort even if its result is right, since later stages can undo a fault.
    bool check_stages = false;
    /// Where to dump the case, or empty.
    std::string dump_root;
    bool dump_only_failure = false;
};

class Examiner {
public:
    Examiner(Session& session, Watchdog& watchdog, std::unique_ptr<ClockMeter> meter);

    /// Fills in what `report` says of the run, and returns its trace.
    RunTrace examine(Session::PathRunner& on_path, const support::Workload& work, const Examination& how,
                     CaseReport& report);

    /// After a reset the device can run nothing more.
    [[nodiscard]] bool gpu_was_reset() const { return gpu_was_reset_; }

private:
    struct Traced {
        support::Outcome outcome;
        /// Why there are no stages, or empty.
        std::string obstacle;
    };

    support::Outcome run(Session::PathRunner& on_path, const support::Workload& work, std::uint32_t repeats,
                         const char* activity);
    support::Outcome run_warm(Session::PathRunner& on_path, const support::Workload& work,
                              std::uint32_t repeats);
    void time_again(Session::PathRunner& on_path, const support::Workload& work, std::uint32_t repeats,
                    CaseReport& report);
    void note_any_reset(support::Outcome& outcome, const char* activity);
    Traced run_traced(Session::PathRunner& on_path, const support::Workload& work);
    Stages check_traced(const Traced& traced, Session::PathRunner& on_path, const support::Workload& work,
                        Dump* dump);
    std::string diagnose(Session::PathRunner& on_path, const support::Workload& work, std::uint32_t repeats,
                         Dump* dump);
    void look_for_undone_fault(Session::PathRunner& on_path, const support::Workload& work,
                               CaseReport& report);
    void trace_every_pass(Path path, const support::Workload& work, Dump* dump, CaseReport& report,
                          RunTrace& trace);

    Session& session_;
    Watchdog& watchdog_;
    Snapshots snapshots_;
    /// The kernels that each path has dispatched.
    std::map<Path, std::vector<detail::Kernel>> warm_kernels_;
    /// Only a device with clocks has one.
    std::optional<Stopwatch> stopwatch_;
    bool gpu_was_reset_ = false;
};

} // namespace glsort::tool
