#pragma once

#include "watch/recording.hpp"

namespace glsort::tool {

/// Fills in the functions, files and lines that binutils' addr2line knows.
void look_up(std::vector<watch::Caller>& callers);

} // namespace glsort::tool
