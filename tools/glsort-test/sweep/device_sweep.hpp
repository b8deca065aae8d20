// A sweep's cases on one device.
#pragma once

#include "session/sizes.hpp"
#include "sweep/examiner.hpp"
#include "sweep/sweep_request.hpp"

#include <set>

namespace glsort::tool {

class DeviceSweep {
public:
    /// `records` has the cases traced pass by pass, into `report.trace`. The cases follow any that `report`
    /// has. `end_after_hang` writes the reports and ends the process. It runs on another thread, once the
    /// hang is in `report`.
    DeviceSweep(const SweepOptions& options, const SweepRequest& request, const ChosenDevice& device,
                bool records, DeviceReport& report, Console& console, std::function<void()> end_after_hang);
    DeviceSweep(const DeviceSweep&) = delete;
    DeviceSweep& operator=(const DeviceSweep&) = delete;
    ~DeviceSweep();

    /// Returns whether the device could run any of the requested paths.
    bool run();
    [[nodiscard]] bool injection_reached() const { return session_->injection_reached(); }

private:
    enum class Print { every_case, only_trouble };

    void open();
    void note_step_down();
    void run_feature(const Series& series);
    void run_table(const Series& series);
    Tally run_sizes(const support::Case& pattern, const Sizes& sizes, Print print);
    void run_on_each_path(const support::Case& c, Print print, Tally& tally);
    [[nodiscard]] Examination examination_for(Path path, bool recorded, Print print);
    void add(CaseReport report, RunTrace run, Print print);
    void note_hang(const std::string& message);
    void show_progress(const support::Case& c, const std::string& activity);

    const SweepOptions& options_;
    const SweepRequest& request_;
    const ChosenDevice& device_;
    bool records_;
    DeviceReport& report_;
    Console& console_;
    Watchdog watchdog_;
    std::optional<Session> session_;
    std::optional<Examiner> examiner_;

    std::size_t combination_ = 0;
    std::string position_;
    std::set<Path> dumped_paths_;
    /// The run under way, for the report of a hang.
    std::optional<CaseReport> running_;
    /// Whether the case under way is the last of `report_.trace`.
    bool recording_ = false;
};

} // namespace glsort::tool
