// One open device, with a sorter for each path that was asked for.
#pragma once

#include "report/report.hpp"
#include "run/device_choice.hpp"

#include <list>

namespace glsort::tool {

class Session {
public:
    struct Lane {
        Lane(Path requested_path, Sorter new_sorter, std::shared_ptr<support::BufferPool> pool)
            : path(requested_path), sorter(std::move(new_sorter)), runner(sorter, std::move(pool)) {}

        Path path;
        Sorter sorter;
        support::CaseRunner runner;
    };

    /// Fills in `report`, which must outlive the session. A path that cannot run gets no lane and is noted
    /// there. Throws support::NoDeviceError if the device does not open.
    Session(const ChosenDevice& device, const std::vector<Path>& paths, const DeviceOptions& options,
            DeviceReport& report);

    std::list<Lane>& lanes() { return lanes_; }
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
    void add_lane(Path path, const DeviceOptions& options);

    support::Context context_;
    std::shared_ptr<support::BufferPool> pool_ = std::make_shared<support::BufferPool>();
    std::list<Lane> lanes_;
    DeviceReport& report_;
    bool single_dispatch_;
};

} // namespace glsort::tool
