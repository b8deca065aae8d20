// What the simulator learns of the driver from the libraries that it has loaded.
#pragma once

#include <string>

namespace glsort::simulator {

/// The path of the driver's LLVM, or nothing.
std::string path_of_llvm();

/// Whether its compiler may turn an atomic that changes nothing into a plain read. Mesa 26.1 does, and 25.0
/// does not.
bool reads_may_be_atomics();

} // namespace glsort::simulator
