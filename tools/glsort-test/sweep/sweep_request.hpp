// The options of `sweep` and `record`, checked before any device is opened.
#pragma once

#include "session/sizes.hpp"
#include "sweep/sweep.hpp"
#include "trace/trace.hpp"

namespace glsort::tool {

/// A case at several sizes.
struct Series {
    support::Case pattern;
    SizeList sizes;
};

struct SweepRequest {
    std::vector<Series> series;
    /// The paths that `--path` names.
    std::vector<Path> paths;
    std::uint32_t repeats = 1;
    /// 0 for the device's default.
    std::uint64_t timeout_seconds = 0;
    /// The traces in the file of `--against`.
    Traces references;
    /// The user chose the sizes or the input.
    bool sizes_given = false;
};

/// Throws InputError.
SweepRequest make_request(const SweepOptions& options, Console& console);

} // namespace glsort::tool
