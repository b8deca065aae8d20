// One watched run of a program. The console, the reports and the recording are views of this.
#pragma once

#include "watch/recording.hpp"

#include <optional>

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
    std::vector<watch::Finding> warnings{};
    std::uint64_t suppressed = 0;
    /// Such as "after 3 frames", if the program was told to end.
    std::string stop{};
    /// The dispatch whose twin was still being built or run at the end.
    std::optional<watch::Dispatch> unfinished_twin{};

    [[nodiscard]] bool died_in_twin() const { return unfinished_twin && !failure.empty(); }

    [[nodiscard]] std::uint64_t checked_dispatches() const {
        std::uint64_t count = 0;
        for (const WatchedProgram& program : programs)
            count += program.unchecked.empty() ? program.dispatches : 0;
        return count;
    }

    [[nodiscard]] std::string verdict() const {
        if (!findings.empty()) return "FAULTY";
        if (!failure.empty()) return died_in_twin() ? "TWIN FAILED" : "PROGRAM FAILED";
        if (dispatch_count == 0) return "NO DISPATCH";
        if (checked_dispatches() == 0) return "UNCHECKED";
        return checked_dispatches() == dispatch_count ? "CLEAN" : "PARTLY CHECKED";
    }

    /// Such as "llvmpipe (LLVM 15.0.6, 256 bits)".
    [[nodiscard]] std::string device_names() const {
        std::string names;
        for (const watch::Device& device : devices)
            names += (names.empty() ? "" : " and ") + device.renderer;
        return names;
    }
};

} // namespace glsort::tool
