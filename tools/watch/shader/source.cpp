#include "watch/shader/source.hpp"

#include "common/io/digest.hpp"

#include <algorithm>
#include <iomanip>
#include <sstream>

namespace glsort::watch {
namespace {

constexpr const char* blanks = " \t\r";
constexpr const char* identifier_characters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
constexpr std::size_t longest_quote = 200;

/// Such as "line" for "# line 5". Empty if the line is no directive.
std::string directive_of(const std::string& line) {
    const std::size_t hash = line.find_first_not_of(blanks);
    if (hash == std::string::npos || line[hash] != '#') return "";
    const std::size_t begin = std::min(line.find_first_not_of(blanks, hash + 1), line.size());
    return line.substr(begin, line.find_first_not_of(identifier_characters, begin) - begin);
}

std::istringstream operands_of(const std::string& line, const std::string& directive) {
    return std::istringstream(line.substr(line.find(directive) + directive.size()));
}

/// A comment that opens or closes on a directive's line must outlive the directive.
std::string comment_of(const std::string& line) {
    const std::size_t at = std::min({line.find("/*"), line.find("*/"), line.find("//"), line.size()});
    return line.substr(at);
}

} // namespace

Source::Source(const std::vector<std::string>& strings) {
    std::string whole;
    std::vector<std::size_t> string_ends;
    for (const std::string& string : strings)
        string_ends.push_back((whole += string).size());
    digest_ = glsort::digest(whole);

    Line next{"", "", strings.size() > 1 ? "string 0" : "", 1};
    std::size_t string = 0;
    bool renumbered = false;
    for (std::size_t begin = 0, end = 0; begin < whole.size(); begin = end + 1) {
        end = std::min(whole.find('\n', begin), whole.size());
        // Each string counts its own lines, as a file does, unless a #line has just said otherwise.
        while (string_ends[string] < end || string_ends[string] <= begin) {
            ++string;
            if (!renumbered) next = {"", "", "string " + std::to_string(string), 1};
        }
        next.text = whole.substr(begin, end - begin);
        next.directive = directive_of(next.text);
        lines_.push_back(next);
        ++next.number;

        std::uint32_t number = 0;
        const bool has_number = (next.directive == "line" || next.directive == "version") &&
                                operands_of(next.text, next.directive) >> number;
        renumbered = has_number && next.directive == "line";
        if (has_number && !renumbered) version_ = std::max(version_, number);
        if (!renumbered) continue;
        std::istringstream operands = operands_of(next.text, next.directive);
        std::string name;
        operands >> next.number >> std::quoted(name);
        const bool is_number = name.find_first_not_of("0123456789") == std::string::npos;
        if (name.empty() || (is_number && name == "0")) {
            next.source = "";
        } else if (comment_of(name) != name) {
            next.source = is_number ? "string " + name : name;
        }
    }
}

Quote Source::quote(std::uint32_t index, const std::string& program) const {
    if (index == 0 || index > lines_.size()) return {program, "", 0, ""};
    const Line& line = lines_[index - 1];
    const std::size_t begin = std::min(line.text.find_first_not_of(blanks), line.text.size());
    const std::size_t length = line.text.find_last_not_of(blanks) + 1 - begin;
    return {program, line.source, line.number, line.text.substr(begin, std::min(length, longest_quote))};
}

std::string Source::for_shaderc(const MacroTest& driver_defines) const {
    // shaderc defines a macro for every extension that it knows. The two here are defined, and not.
    const auto as_in_driver = [&](const std::string& name) {
        if (name.rfind("GL_", 0) != 0) return name;
        return std::string(driver_defines(name) ? "GL_core_profile" : "glsort_undefined");
    };
    std::string text;
    for (const Line& line : lines_) {
        if (line.directive == "version") {
            // SPIR-V has no compatibility profile, and OpenGL's has no ES.
            const bool is_es = line.text.substr(0, line.text.find('/')).find(" es") != std::string::npos;
            text += "#version " + std::to_string(is_es ? 450 : version_) + " core " + comment_of(line.text);
        } else if (line.directive == "line") {
            text += comment_of(line.text);
        } else if (line.directive == "extension") {
            // shaderc refuses to require one that it does not know, even if the language has taken it in.
            text += rename_identifiers(
                line.text, [](const std::string& word) { return word == "require" ? "enable" : word; });
        } else if (line.directive.rfind("if", 0) == 0 || line.directive == "elif") {
            text += rename_identifiers(line.text, as_in_driver);
        } else {
            text += line.text;
        }
        text += '\n';
    }
    return text;
}

std::string rename_identifiers(const std::string& text,
                               const std::function<std::string(const std::string&)>& rename) {
    std::string renamed;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t begin = std::min(text.find_first_of(identifier_characters, at), text.size());
        const std::size_t end = std::min(text.find_first_not_of(identifier_characters, begin), text.size());
        renamed += text.substr(at, begin - at) + rename(text.substr(begin, end - begin));
        at = end;
    }
    return renamed;
}

} // namespace glsort::watch
