// Traces as files. docs/tool/trace-format.md describes the format.
#pragma once

#include "trace/trace.hpp"

#include <string_view>

namespace glsort::tool {

inline constexpr std::uint64_t max_trace_bytes = std::uint64_t{128} << 20;
/// No run takes more than 64 KiB, so this many always fit.
inline constexpr std::uint64_t max_trace_runs = 2000;

std::string encode_traces(const Traces& traces);

/// Both throw an InputError that names the file and the cause. Text comes back printable.
Traces decode_traces(std::string_view bytes, const std::string& file);
Traces read_traces(const std::string& file);

} // namespace glsort::tool
