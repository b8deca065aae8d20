// Where two watched runs part.
#pragma once

#include "watch/command/run.hpp"

#include <optional>

namespace glsort::tool {

/// The elements [first, last] of a block's last array. They hold a difference, to the nearest chunk.
struct ElementStretch {
    std::string buffer;
    std::string binding;
    std::uint64_t first = 0;
    std::uint64_t last = 0;
};

struct Difference {
    std::uint64_t dispatch = 0;
    std::string program;
    /// Such as "`keys` at storage binding 0, elements 0 to 63" or "the uniform `shift`".
    std::string what;
    std::optional<ElementStretch> stretch{};
    /// The same for the dispatch's inputs. Empty if they were the same.
    std::string input_difference{};
    bool same_shader = true;
};

struct RunComparison {
    std::array<std::string, 2> files;
    std::array<std::uint64_t, 2> dispatch_counts{};
    /// Dispatches that have digests in both runs, and those of them whose outputs differ.
    std::uint64_t compared = 0;
    std::uint64_t differing = 0;
    std::optional<Difference> first_input{};
    std::optional<Difference> first_output{};

    [[nodiscard]] bool differs() const {
        return first_input || first_output || dispatch_counts[0] != dispatch_counts[1];
    }
};

/// Dispatches line up by their numbers, and buffers by their binding points. The files are left empty.
RunComparison compare(const WatchedRun& a, const WatchedRun& b);

} // namespace glsort::tool
