// What --simulate changes in glsort-test.
#pragma once

#include <cstdint>
#include <string>

namespace glsort::tool {

/// Starts the program again under the simulator. Throws InputError and support::NoDeviceError.
void simulate(const std::string& chip);

bool is_simulating();
/// " --simulate CHIP", or empty.
std::string simulate_arguments();

/// What to tell of a renderer that is not hardware.
std::string software_note(const std::string& renderer);

/// Whether a sweep tries this count without being told to. The simulator sorts about a million keys a second.
bool is_affordable(std::uint64_t count, bool is_awkward = false);

} // namespace glsort::tool
