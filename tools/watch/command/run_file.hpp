// Watched runs as JSON. docs/watch-format.md describes the formats.
#pragma once

#include "watch/command/run.hpp"
#include "watch/command/run_comparison.hpp"

#include <iosfwd>
#include <string_view>

namespace glsort::tool {

/// Adds the layer's lines to the run. A last line that a crash cut off is left out. Throws InputError.
void read_journal(std::istream& lines, WatchedRun& run);

/// Leaves out the last dispatches' digests, and then the last findings, if the file would be too large.
std::string encode_recording(const WatchedRun& run);
/// Throws an InputError that names the file and the cause. Text comes back printable.
WatchedRun decode_recording(std::string_view bytes, const std::string& file);

std::string to_json(const WatchedRun& run, const std::string& verdict);
std::string to_json(const std::vector<RunComparison>& comparisons, const std::string& verdict);

} // namespace glsort::tool
