// Watched runs as JSON. docs/tool/watch-format.md describes the formats.
#pragma once

#include "watch/command/run.hpp"
#include "watch/command/run_comparison.hpp"

#include <nlohmann/json_fwd.hpp>

#include <string_view>

namespace glsort::tool {

/// The journal and a recording hold the same objects. These throw if one is damaged.
watch::Device read_device(const nlohmann::json& json);
watch::Finding read_finding(const nlohmann::json& json);
watch::Dispatch read_dispatch(const nlohmann::json& json);

/// Leaves out the last dispatches' digests, and then the last findings, if the file would be too large.
std::string encode_recording(const WatchedRun& run);
/// Throws an InputError that names the file and the cause. Text comes back printable.
WatchedRun decode_recording(std::string_view bytes, const std::string& file);

std::string to_json(const WatchedRun& run);
std::string to_json(const std::vector<RunComparison>& comparisons, const std::string& verdict);

} // namespace glsort::tool
