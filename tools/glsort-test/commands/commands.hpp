// The commands of this folder. Running one may throw InputError or support::NoDeviceError.
#pragma once

#include "commands/command.hpp"

namespace glsort::tool {

class Peer;

Command devices_command(const Arguments& arguments);
Command qualify_command();
Command sweep_command(const Arguments& arguments);
Command record_command(const Arguments& arguments);
Command compare_command(const Arguments& arguments);
Command bench_command(const Arguments& arguments, Peer* peer);

} // namespace glsort::tool
