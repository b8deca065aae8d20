#include "session/device_choice.hpp"

#include "common/io/input_error.hpp"
#include "simulation.hpp"

#include <algorithm>
#include <cctype>

namespace glsort::tool {
namespace {

using support::DeviceIdentity;

std::string full_name(const DeviceIdentity& device) {
    return lower_case(device.vendor + " " + device.renderer);
}

// Puts a space round each word, so that "ati" is not found in "Corporation".
std::string as_words(const std::string& text) {
    std::string words = " " + lower_case(text) + " ";
    std::replace_if(
        words.begin(), words.end(), [](unsigned char c) { return std::isalnum(c) == 0; }, ' ');
    return words;
}

bool is_from_vendor(const DeviceIdentity& device, const std::string& vendor) {
    const auto has = [words = as_words(full_name(device))](const std::string& word) {
        return words.find(as_words(word)) != std::string::npos;
    };
    return has(vendor) || (lower_case(vendor) == "amd" && (has("ati") || has("radeon")));
}

bool is_named(const ChosenDevice& device, const std::string& name) {
    if (name.empty() || name == "all") return true;
    if (consists_of(name, decimal_digits)) return to_unsigned(name) == device.number;
    return full_name(device.identity).find(lower_case(name)) != std::string::npos;
}

bool is_allowed(const DeviceIdentity& device, const DeviceOptions& options) {
    if (is_simulating() && !device.simulated) return false;
    if (options.require_hardware && device.software) return false;
    return options.require_vendor.empty() || is_from_vendor(device, options.require_vendor);
}

std::string explain_no_device(const DeviceOptions& options, const support::DeviceList& list) {
    std::string text;
    if (list.devices.empty()) {
        text = "no device offers " + list.api.title() +
               ". Without a GPU, Mesa's llvmpipe will do (Debian's libegl1 and "
               "libgl1-mesa-dri).";
    } else {
        text = "no device meets" + simulate_arguments();
        if (!options.device.empty() && options.device != "all") text += " --device " + options.device;
        if (options.require_hardware) text += " --require-hardware";
        if (!options.require_vendor.empty()) text += " --require-vendor " + options.require_vendor;
        text += ". Found:";
    }
    for (std::size_t i = 0; i < list.devices.size(); ++i) {
        const DeviceIdentity& device = list.devices[i];
        text += "\n  " + std::to_string(i) + ": " + device.vendor + ", " + device.renderer;
        if (device.software) text += " (software)";
    }
    for (const std::string& failure : list.failures)
        text += "\n  " + failure;
    return text;
}

} // namespace

std::vector<ChosenDevice> choose_devices(const DeviceOptions& options, const support::DeviceList& list) {
    std::vector<ChosenDevice> chosen;
    for (std::size_t number = 0; number < list.devices.size(); ++number) {
        const ChosenDevice device{number, list.devices[number]};
        if (is_named(device, options.device) && is_allowed(device.identity, options))
            chosen.push_back(device);
    }
    if (chosen.empty()) throw support::NoDeviceError(explain_no_device(options, list));
    if (options.device != "all") chosen.resize(1);
    return chosen;
}

std::vector<Path> parse_paths(const std::string& text) {
    std::vector<Path> paths;
    for (const Path path : {Path::automatic, Path::portable, Path::subgroup, Path::onesweep}) {
        if (text == "all" || text == to_string(path)) paths.push_back(path);
    }
    if (paths.empty()) refuse_value("--path", text, "one of automatic, portable, subgroup, onesweep, all");
    return paths;
}

} // namespace glsort::tool
