// What `--dump` writes: a folder for each case. docs/trace-format.md describes it.
#pragma once

#include "support/cases/workload.hpp"
#include "trace/stage_log.hpp"

namespace glsort::tool {

/// Each function throws an InputError if it cannot write.
class Dump {
public:
    /// Creates the folder that holds all dumps, to find out before a long run that it cannot be written.
    static void prepare(const std::string& root);

    /// Writes the input. `name` starts the folder's name, and `command` repeats the case.
    Dump(const std::string& root, const std::string& name, const support::Workload& work,
         std::string command);

    /// For a StageLog: writes each array, as expected and as found.
    StageLog::Listener listener();
    /// Writes case.txt.
    void finish(const Stages& stages) const;

    [[nodiscard]] const std::string& folder() const { return folder_; }

private:
    void write(const std::string& stem, const ArrayKind& kind, const support::Words& words);

    std::string folder_;
    std::string command_;
    std::string listing_;
};

/// How a case's own array is compared and written.
ArrayKind kind_of(const support::Array& array, const support::Case& c);

} // namespace glsort::tool
