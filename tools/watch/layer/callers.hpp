#pragma once

#include "watch/recording.hpp"

namespace glsort::watch {

/// The program's innermost frames that led into the layer.
std::vector<Caller> current_callers();

} // namespace glsort::watch
