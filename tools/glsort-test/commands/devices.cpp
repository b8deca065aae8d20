#include "commands/commands.hpp"

#include "report/lines.hpp"
#include "session/session.hpp"

namespace glsort::tool {
namespace {

struct DevicesOptions {
    DeviceOptions device;
    ReportOptions report;
};

// A path counts as available once it has compiled and passed its self-check, which `prepare` does.
void try_paths(Session& session) {
    SortDesc desc;
    desc.keys = future_buffer;
    desc.count = 1 << 16;
    for (Session::PathRunner& on_path : session.runners()) {
        if (on_path.path == Path::automatic) continue;
        if (const Status status = on_path.sorter.prepare(desc); !status) {
            session.report().unusable_paths.push_back(
                {on_path.path, support::Verdict::failed, status.message()});
        }
    }
    session.update_report();
}

ExitCode run_devices(const DevicesOptions& options, Console& console) {
    check_report_files(options.report);
    DeviceOptions choice = options.device;
    if (choice.device.empty()) choice.device = "all";
    const support::DeviceList list = choice.list_devices();

    Report report{"devices", options.report.arguments, {}};
    for (const ChosenDevice& device : choose_devices(choice, list)) {
        if (!report.devices.empty()) console.line();
        console.progress("Trying each path on " + device.identity.renderer);
        const std::string apis = support::list_apis_of(device.identity.address);
        Session session(device, parse_paths("all"), choice, report.devices.emplace_back());
        try_paths(session);
        print_identity(console, session.report());
        console.line("  Contexts    " + apis);
        print_limits_and_paths(console, session.report());
    }
    for (const std::string& failure : list.failures)
        console.line("Not usable: " + failure);
    write_reports(report, options.report, console);
    return ExitCode::ok;
}

} // namespace

Command devices_command(const Arguments& arguments) {
    const auto options = std::make_shared<DevicesOptions>();
    Command command{"devices", "List each device, its limits and the paths it can run",
                    [options](Console& console) { return run_devices(*options, console); }};
    add_device_choice(command, options->device);
    add_json_option(command, options->report, arguments);
    return command;
}

} // namespace glsort::tool
