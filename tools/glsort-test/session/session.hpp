// One open device, with a sorter for each path that was asked for.
#pragma once

#include "inject/injector.hpp"
#include "report/report.hpp"
#include "session/device_choice.hpp"
#include "session/observers.hpp"

#include <list>

namespace glsort::tool {

class Session {
public:
    struct PathRunner {
        PathRunner(Path requested_path, Sorter new_sorter, std::shared_ptr<support::BufferPool> pool)
            : path(requested_path), sorter(std::move(new_sorter)), runner(sorter, std::move(pool)) {}

        Path path;
        Sorter sorter;
        support::CaseRunner runner;
    };

    /// Fills in `report`. It and `options` must outlive the session. A path that cannot run gets no runner
    /// and is noted there. Throws support::NoDeviceError if the device does not open.
    Session(const ChosenDevice& device, const std::vector<Path>& paths, const DeviceOptions& options,
            DeviceReport& report);

    std::list<PathRunner>& runners() { return runners_; }
    /// A sorter of the same path that leaves no pass out, at any size. It is made at the first call.
    Result<PathRunner*> every_pass_runner(Path path);
    /// They hear of the sorts on every path.
    Observers& observers() { return observers_; }
    [[nodiscard]] bool injection_reached() const { return injector_ && injector_->reached(); }
    DeviceReport& report() { return report_; }
    [[nodiscard]] const support::Context& context() const { return context_; }

    /// Why the case is too large for this device or its memory, if it is.
    std::optional<std::string> reason_to_skip(const support::Case& c);
    /// The command that runs the case alone, on this device and path.
    [[nodiscard]] std::string command_for(const std::string& program, const support::Case& c,
                                          Path path) const;
    /// Copies into the report what the sorters have found out since, such as a failed self-check.
    void update_report();

private:
    Status add_runner(std::list<PathRunner>& runners, Path path, detail::Hooks hooks);

    support::Context context_;
    std::shared_ptr<support::BufferPool> pool_ = std::make_shared<support::BufferPool>(
        context_.identity().software ? support::Reads::direct : support::Reads::through_a_copy);
    const DeviceOptions& options_;
    detail::Hooks hooks_;
    std::optional<Injector> injector_;
    Observers observers_;
    std::list<PathRunner> runners_;
    std::list<PathRunner> every_pass_runners_;
    DeviceReport& report_;
};

} // namespace glsort::tool
