// What the tests of glsort-test share.
#pragma once

#include "support/catch.hpp"

#include "sweep/sweep.hpp"

#include <inspect/stages.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace glsort::test {

/// A new folder, removed with its files.
class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    [[nodiscard]] std::string path(const std::string& name) const { return (folder_ / name).string(); }
    /// Returns the file's path.
    [[nodiscard]] std::string write(const std::string& name, const std::string& bytes) const;

private:
    std::filesystem::path folder_;
};

struct ToolRun {
    int exit_code = 0;
    std::string out;
    std::string err;
};

/// Runs glsort-test in this process, with `words` split at spaces and then `more`.
ToolRun run_tool(const std::string& words, const std::vector<std::string>& more = {});

/// Runs a sweep with options that no command line can give. All output goes to `out`.
ToolRun sweep(const tool::SweepOptions& options);

/// Overwrites the first key that a tile sort wrote.
void spoil_first_key(const detail::Run& run);

std::size_t occurrences(const std::string& text, const std::string& part);

/// The message of the InputError that `action` throws, or "accepted".
template <class Action>
std::string input_error_of(Action action) {
    try {
        action();
    } catch (const tool::InputError& error) {
        return error.what();
    }
    return "accepted";
}

} // namespace glsort::test
