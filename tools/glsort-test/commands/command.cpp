#include "commands/command.hpp"

#include "common/cases/operation.hpp"
#include "common/emulation/devices.hpp"
#include "common/emulation/execution.hpp"
#include "common/io/input_error.hpp"
#include "simulation.hpp"
#include "simulator/client/environment.hpp"

#include <map>
#include <set>

namespace glsort::tool {

void add_case_options(Command& command, CaseOptions& options) {
    OptionGroup{command, "Input"}.text("--sizes", options.sizes, "LIST",
                                       "Counts, such as 1000,2^20,2^16+1,2^10..2^14,awkward");
    std::set<std::string> added;
    for (const support::Operation* operation : support::operations::all()) {
        for (const support::CaseOption& option : options_of(*operation)) {
            if (!added.insert(option.name).second) continue;
            OptionGroup{command, option.is_common ? "Input" : operation->title}.add(
                option.name, option.form, option.help,
                [&options, &option](const std::string& text) { options.given[option.name] = text; });
        }
    }
}

void add_simulate_option(const OptionGroup& group) {
    group.add("--simulate", "CHIP", "Run AMD's driver on a simulated " + simulator::list_chips(), simulate);
}

void add_device_choice(Command& command, DeviceOptions& options) {
    const OptionGroup group{command, "Device"};
    group.text("--device", options.device, "N|NAME|all", "A number from `devices`, or part of a name");
    group.flag("--require-hardware", options.require_hardware, "Refuse software renderers");
    group.text("--require-vendor", options.require_vendor, "NAME",
               "Refuse all but this vendor: nvidia, amd, intel...");
    group.add("--api", "NAME", "The context to ask for: " + support::list_apis(),
              [&options](const std::string& name) {
                  const std::optional<support::Api> api = support::find_api(name);
                  if (!api) refuse_value("--api", name, "one of " + support::list_apis());
                  options.list_devices = [chosen = *api] { return support::list_devices_with(chosen); };
              });
    add_simulate_option(group);
}

void add_device_options(Command& command, DeviceOptions& options) {
    add_device_choice(command, options);
    const OptionGroup group{command, "Device"};
    group.text("--path", options.path, "NAME|all", "automatic, portable, subgroup, onesweep");
    group.add("--no-single-dispatch", "", "Give small inputs the passes of large ones",
              [&options](const std::string&) { options.hooks.single_dispatch = false; });
    static const std::string emulated_names =
        "small-device, subgroups-128, amd-tuning, intel-tuning or unknown-tuning";
    static const std::map<std::string, detail::Vendor> tunings{{"amd-tuning", detail::Vendor::amd},
                                                               {"intel-tuning", detail::Vendor::intel},
                                                               {"unknown-tuning", detail::Vendor::other}};
    group.add("--emulate", "NAME", "Act as another GPU: " + emulated_names,
              [&options](const std::string& name) {
                  if (name == "small-device") {
                      emulation::limit_to_small_device(options.hooks);
                  } else if (name == "subgroups-128") {
                      emulation::emulate_subgroups(options.hooks, {128});
                  } else if (const auto tuning = tunings.find(name); tuning != tunings.end()) {
                      emulation::take_tuning_of(options.hooks, tuning->second);
                  } else {
                      refuse_value("--emulate", name, emulated_names);
                  }
                  options.emulated.push_back(name);
              });
}

void add_json_option(Command& command, ReportOptions& options, const Arguments& arguments) {
    options.arguments = arguments;
    OptionGroup{command, "Reports"}.text("--json", options.json_file, "FILE",
                                         "Write the devices and every case");
}

void add_report_options(Command& command, ReportOptions& options, const Arguments& arguments) {
    add_json_option(command, options, arguments);
    const OptionGroup group{command, "Reports"};
    group.text("--junit", options.junit_file, "FILE", "Write every case for a CI server");
    group.text("--html", options.html_file, "FILE",
               "Write one page with each pass's result and the throughput");
}

} // namespace glsort::tool
