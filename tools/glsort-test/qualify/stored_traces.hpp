// The files of tests/traces/, which cmake/EmbedTraces.cmake builds into the program.
#pragma once

#include <string>
#include <vector>

namespace glsort::tool {

/// Gives each file's text. They are recordings of different cases on one NVIDIA card.
std::vector<std::string> stored_trace_files();

} // namespace glsort::tool
