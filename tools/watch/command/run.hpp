// One watched run of a program. The console, the reports and the recording are views of this.
#pragma once

#include "watch/recording.hpp"

namespace glsort::tool {

/// The dispatches of one shader that were checked, or that were not for one reason.
struct WatchedProgram {
    std::string name;
    std::uint64_t dispatches = 0;
    std::string unchecked;
};

struct WatchedRun {
    std::vector<std::string> command;
    /// Empty if the program exited with 0. Otherwise such as "exited with 3".
    std::string failure;
    std::vector<watch::Device> devices;
    std::uint64_t dispatch_count = 0;
    std::vector<WatchedProgram> programs;
    std::vector<watch::Finding> findings;
    /// Those with digests, by rising number.
    std::vector<watch::Dispatch> dispatches;

    /// Such as "llvmpipe (LLVM 15.0.6, 256 bits)".
    [[nodiscard]] std::string device_names() const {
        std::string names;
        for (const watch::Device& device : devices)
            names += (names.empty() ? "" : " and ") + device.renderer;
        return names;
    }
};

} // namespace glsort::tool
