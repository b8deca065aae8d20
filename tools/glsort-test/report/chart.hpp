// Throughput against size, as inline SVG.
#pragma once

#include "trace/trace.hpp"

namespace glsort::tool {

/// A line for each path of the cases with this title, on two logarithmic axes. Empty if none was timed.
std::string throughput_chart(const DeviceTrace& device, const std::string& title);

} // namespace glsort::tool
