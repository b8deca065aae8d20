#include "watch/command/symbols.hpp"

#include "common/io/text.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <filesystem>

namespace glsort::tool {
namespace {

/// Empty if the command cannot be run.
std::string output_of([[maybe_unused]] const std::string& command) {
    std::string output;
#ifdef __linux__
    FILE* pipe = popen(command.c_str(), "r");
    for (int character = 0; pipe != nullptr && (character = std::fgetc(pipe)) != EOF;)
        output += static_cast<char>(character);
    if (pipe != nullptr) pclose(pipe);
#endif
    return output;
}

} // namespace

void look_up(std::vector<watch::Caller>& callers) {
    static std::map<std::string, std::string> answers;
    for (watch::Caller& caller : callers) {
        const std::string command =
            fmt::format("addr2line -Cfe {} {:#x} 2>/dev/null", shell_quote(caller.module), caller.address);
        const auto [answer, is_new] = answers.try_emplace(command);
        if (is_new) answer->second = output_of(command);
        // It has two lines, such as "main" and "/src/main.cpp:12 (discriminator 1)", with "??" for what is
        // unknown.
        const std::vector<std::string_view> lines = split(answer->second, "\n");
        if (lines.size() < 2) continue;
        if (lines[0] != "??") caller.function = printable(lines[0]);
        const std::size_t colon = lines[1].rfind(':');
        const std::string_view number = lines[1].substr(colon + 1);
        caller.line = static_cast<std::uint32_t>(to_unsigned(number.substr(0, number.find(' '))).value_or(0));
        if (caller.line != 0)
            caller.file =
                printable(std::filesystem::path(lines[1].substr(0, colon)).lexically_normal().string());
    }
}

} // namespace glsort::tool
