#pragma once

#include "common/gl/context.hpp"
#include "options.hpp"

namespace glsort::tool {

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
