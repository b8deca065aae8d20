#pragma once

#include "watch/command/journal_reader.hpp"

namespace glsort::tool {

struct LaunchOptions {
    std::vector<std::string> command;
    watch::Settings settings;
    std::vector<std::string> skipped_shaders;
    std::string dump_folder;
};

/// Runs the program with the layer in it, and waits for its end. The findings go to the handler as they come,
/// and not into the run. Throws InputError if it cannot be started.
WatchedRun launch(const LaunchOptions& options, const FindingsHandler& on_findings);

} // namespace glsort::tool
