// Builds a run from the layer's journal, while that grows.
#pragma once

#include "watch/command/run.hpp"

#include <functional>
#include <iosfwd>
#include <tuple>

namespace glsort::tool {

/// Gets the findings of one dispatch or call together.
using FindingsHandler = std::function<void(std::vector<watch::Finding>)>;

/// Each process writes its own lines, so one device or finding may come several times.
class JournalReader {
public:
    JournalReader(WatchedRun& run, FindingsHandler on_findings)
        : run_(run), on_findings_(std::move(on_findings)) {}

    /// Takes the whole lines that have come since the last call. Throws InputError.
    void read(std::istream& journal);
    void finish();

private:
    void add_line(const std::string& line);
    void add(watch::Dispatch dispatch);

    WatchedRun& run_;
    FindingsHandler on_findings_;
    std::string unfinished_line_;
    std::map<std::tuple<std::string, std::uint64_t, std::string>, std::size_t> programs_;
    /// The key is the dispatch's number.
    std::map<std::uint64_t, watch::Dispatch> running_twins_;
};

} // namespace glsort::tool
