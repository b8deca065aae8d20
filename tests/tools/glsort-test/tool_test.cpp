#include "tool_test.hpp"

#include "commands/command_line.hpp"
#include "common/io/files.hpp"

#include <random>
#include <sstream>

namespace glsort::test {

TemporaryFolder::TemporaryFolder() {
    do {
        folder_ =
            std::filesystem::temp_directory_path() / ("glsort-" + std::to_string(std::random_device{}()));
    } while (!std::filesystem::create_directory(folder_));
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

std::string TemporaryFolder::write(const std::string& name, const std::string& bytes) const {
    tool::write_file(path(name), bytes);
    return path(name);
}

ToolRun run_tool(const std::string& words, const std::vector<std::string>& more) {
    std::vector<std::string> arguments{"glsort-test"};
    std::istringstream input(words);
    for (std::string word; input >> word;)
        arguments.push_back(word);
    arguments.insert(arguments.end(), more.begin(), more.end());
    std::ostringstream out;
    std::ostringstream err;
    tool::Console console(out, err);
    const tool::ExitCode code = tool::run_command_line(arguments, console);
    return {static_cast<int>(code), out.str(), err.str()};
}

std::size_t occurrences(const std::string& text, const std::string& part) {
    std::size_t count = 0;
    for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1))
        ++count;
    return count;
}

void spoil_first_key(const detail::Run& run) {
    const BufferRef keys = run.resolve(access_of(run.plan.steps.back(), "target_keys").range);
    const std::uint32_t word = 0xFFFFFFFF;
    glNamedBufferSubData(keys.buffer, static_cast<GLintptr>(keys.offset), sizeof word, &word);
}

ToolRun sweep(const tool::SweepOptions& options) {
    std::ostringstream out;
    tool::Console console(out, out);
    const tool::ExitCode code = tool::run_sweep(options, console);
    return {static_cast<int>(code), out.str(), ""};
}

} // namespace glsort::test
