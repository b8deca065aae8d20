#pragma once

#include "console.hpp"
#include "errors.hpp"
#include "options.hpp"

namespace glsort::tool {

struct CompareOptions {
    std::vector<std::string> files;
    ReportOptions report;
    bool fail_on_skip = false;
};

/// `glsort-test compare`, which opens no device. Throws InputError.
ExitCode run_compare(const CompareOptions& options, Console& console);

} // namespace glsort::tool
