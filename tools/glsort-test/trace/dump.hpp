// What `--dump` writes: a folder for each case. docs/tool/trace-format.md describes it.
#pragma once

#include "common/cases/workload.hpp"
#include "trace/stage_log.hpp"

namespace glsort::tool {

class Dump {
public:
    /// Creates the folder that holds all dumps, to find out before a long run that it cannot be written.
    /// Throws an InputError.
    static void prepare(const std::string& root);

    /// Writes the input. `name` starts the folder's name, and `command` repeats the case.
    Dump(const std::string& root, const std::string& name, const support::Workload& work,
         std::string command);

    /// For a StageLog: writes each array, as expected and as found.
    StageLog::Listener listener();
    /// Writes case.txt.
    void finish(const Stages& stages);

    [[nodiscard]] const std::string& folder() const { return folder_; }
    /// The first write that fails ends the dump, and not the case, whose verdict matters more.
    [[nodiscard]] const std::string& failure() const { return failure_; }

private:
    void write_bytes(const std::string& name, std::string_view bytes);
    void write(const std::string& stem, const ArrayKind& kind, const support::Words& words);

    std::string folder_;
    std::string command_;
    std::string listing_;
    std::string failure_;
};

/// How a case's own array is compared and written.
ArrayKind kind_of(const support::Array& array, const support::Case& c);

} // namespace glsort::tool
