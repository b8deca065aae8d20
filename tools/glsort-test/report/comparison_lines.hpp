// A comparison on the console.
#pragma once

#include "console.hpp"
#include "report/report.hpp"

namespace glsort::tool {

/// Such as "llvmpipe (Mesa, 4.5 Mesa 22.3)".
std::string describe_side(const DeviceTrace& side);
/// Such as "n=1000: pass 0 (bits 0-7), scan: ...".
std::string describe_finding(const Row& row);
/// The last line, which begins with AGREE, DIFFER or NOT COMPARABLE.
std::string summarise(const Comparison& comparison);

void print_comparison(Console& console, const Comparison& comparison);

} // namespace glsort::tool
