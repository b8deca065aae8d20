#pragma once

#include "common/cases/runner.hpp"
#include "common/gl/context.hpp"
#include "timing/clocks.hpp"

#include <inspect/hooks.hpp>

namespace glsort::tool {

/// Where to sort.
struct DeviceOptions {
    std::string device;
    std::string path = "automatic";
    bool require_hardware = false;
    std::string require_vendor;
    std::string inject;
    /// The names that `--emulate` was given. Their changes are in the hooks.
    std::vector<std::string> emulated;
    detail::Hooks hooks;
    std::function<support::DeviceList()> list_devices = support::list_devices;
    /// Optional: sees each path's runner before its first case.
    std::function<void(support::CaseRunner&)> configure_runner;
    /// May stand in for the device's own clocks.
    std::function<std::unique_ptr<ClockMeter>()> make_clock_meter = [] { return nullptr; };
};

struct ChosenDevice {
    std::size_t number = 0;
    support::DeviceIdentity identity;
};

/// The devices that the options name and allow. Without a name, the first that they allow.
/// Throws support::NoDeviceError rather than return none.
std::vector<ChosenDevice> choose_devices(const DeviceOptions& options, const support::DeviceList& list);

/// Throws InputError. "all" includes `automatic`.
std::vector<Path> parse_paths(const std::string& text);

} // namespace glsort::tool
