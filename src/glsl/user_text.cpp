#include "glsl/user_text.hpp"

#include "base/message.hpp"
#include "glsl/rename.hpp"

#include <algorithm>
#include <charconv>

namespace glsort::detail {
namespace {

/// A line as the preprocessor sees it. Comments and backslashes may spread it over several.
struct Line {
    std::string_view written;
    /// This is the line without comments and backslashes.
    std::string plain;
};

Line take_line(std::string_view& text) {
    Line line;
    bool in_line_comment = false;
    std::size_t at = 0;
    while (at < text.size() && text[at] != '\n') {
        const std::string_view rest = text.substr(at);
        in_line_comment = in_line_comment || starts_with(rest, "//");
        if (starts_with(rest, "\\\n") || starts_with(rest, "\\\r\n")) {
            at += rest.find('\n') + 1;
        } else if (!in_line_comment && starts_with(rest, "/*")) {
            at += std::min(rest.find("*/", 2), rest.size() - 2) + 2;
            line.plain += ' ';
        } else {
            if (!in_line_comment) line.plain += text[at];
            ++at;
        }
    }
    line.written = text.substr(0, at);
    text.remove_prefix(std::min(at + 1, text.size()));
    return line;
}

std::string_view take_word(std::string_view& text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    const std::string_view word = text.substr(0, starts_with(text, "#") ? 1 : text.find_first_of(" \t\r("));
    text.remove_prefix(word.size());
    return word;
}

/// Takes the name of the line's directive from it. It is empty if the line is code.
std::string_view take_directive(std::string_view& line) {
    return take_word(line) == "#" ? take_word(line) : "";
}

std::string_view without_byte_order_mark(std::string_view text) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    return text.substr(starts_with(text, byte_order_mark) ? byte_order_mark.size() : 0);
}

} // namespace

bool has_version_line(std::string_view text) {
    for (text = without_byte_order_mark(text); !text.empty();) {
        const Line line = take_line(text);
        if (std::string_view words = line.plain; take_directive(words) == "version") return true;
    }
    return false;
}

bool has_loop(std::string_view text) {
    while (!text.empty()) {
        const std::string line = take_line(text).plain;
        for (const std::string_view token : tokens_of(line)) {
            if (token == "for" || token == "while") return true;
        }
    }
    return false;
}

UserText split_user_text(std::string_view text) {
    text = without_byte_order_mark(text);

    UserText parts;
    std::string undefines;
    bool has_extension = false;
    while (!text.empty()) {
        const Line line = take_line(text);
        const std::string blank(
            static_cast<std::size_t>(std::count(line.written.begin(), line.written.end(), '\n')), '\n');
        std::string_view words = line.plain;
        const std::string_view directive = take_directive(words);
        if (directive == "define") undefines += concat("#undef ", take_word(words), "\n");
        has_extension = has_extension || directive == "extension";
        parts.extensions += concat(directive.empty() ? blank : line.written, "\n");
        parts.code += concat(directive == "extension" ? blank : line.written, "\n");
    }
    parts.extensions = has_extension ? parts.extensions + undefines : "";
    return parts;
}

bool names_library_line(std::string_view log) {
    // Drivers write "0:12(3)", "0:12:" or "0(12)".
    for (std::size_t at = log.find_first_of(":("); at != std::string_view::npos;
         at = log.find_first_of(":(", at + 1)) {
        std::uint32_t line = 0;
        std::from_chars(log.data() + at + 1, log.data() + log.size(), line);
        if (line >= first_library_line) return true;
    }
    return false;
}

} // namespace glsort::detail
