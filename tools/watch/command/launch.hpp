#pragma once

#include "watch/command/run.hpp"

namespace glsort::tool {

struct LaunchOptions {
    std::vector<std::string> command;
    bool digests = false;
    std::string dump_folder;
};

/// Runs the program with the layer in it, and waits for its end. Throws InputError if it cannot be started.
WatchedRun launch(const LaunchOptions& options);

} // namespace glsort::tool
