#include "watch/shader/source.hpp"

#include "common/io/digest.hpp"

#include <algorithm>
#include <cctype>
#include <iomanip>
#include <sstream>
#include <utility>

namespace glsort::watch {
namespace {

constexpr const char* blanks = " \t\r";
constexpr const char* identifier_characters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
constexpr std::size_t longest_quote = 120;
constexpr const char* statement_ends = ";{}";

bool is_one_of(char character, std::string_view characters) {
    return characters.find(character) != std::string_view::npos;
}

std::string without_comments(std::string text) {
    for (std::size_t at = 0; (at = text.find('/', at)) != std::string::npos;) {
        std::size_t end = at;
        if (text.compare(at, 2, "//") == 0) end = std::min(text.find('\n', at), text.size());
        if (text.compare(at, 2, "/*") == 0) end = std::min(text.find("*/", at + 2), text.size() - 2) + 2;
        text.replace(at, end - at, end - at, ' ');
        at = std::max(end, at + 1);
    }
    return text;
}

/// Whether the text after a variable's name, such as "[i].x += 1", assigns to it.
bool assigns(std::string_view text) {
    int depth = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (depth == 0 && !is_one_of(text[at], identifier_characters) && !is_one_of(text[at], "[. \t\r\n")) {
            for (const std::string_view sign :
                 {"=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=", "++", "--"}) {
                if (text.substr(at, sign.size()) == sign) return text.substr(at, 2) != "==";
            }
            return false;
        }
        depth += text[at] == '[' ? 1 : text[at] == ']' ? -1 : 0;
    }
    return false;
}

/// shaderc knows the vendors' float atomics by Vulkan's names. It refuses to require an extension that it
/// does not know, even if the language has taken it in.
std::string in_extension_line(const std::string& word) {
    if (word == "GL_NV_shader_atomic_float" || word == "GL_NV_shader_atomic_float64")
        return "GL_EXT_shader_atomic_float";
    if (word == "GL_INTEL_shader_atomic_float_minmax") return "GL_EXT_shader_atomic_float2";
    return word == "require" ? "enable" : word;
}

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
    code_ = without_comments(whole);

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
        next.offset = begin;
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
    cut_into_pieces();
}

void Source::cut_into_pieces() {
    bool is_continued = false;
    bool in_directive = false;
    for (std::size_t i = 0; i < lines_.size(); ++i) {
        const Line& line = lines_[i];
        in_directive = !line.directive.empty() || (in_directive && is_continued);
        const std::size_t last = line.text.find_last_not_of(blanks);
        const bool was_continued =
            std::exchange(is_continued, last != std::string::npos && line.text[last] == '\\');
        if (in_directive) code_.replace(line.offset, line.text.size(), line.text.size(), ' ');
        pieces_.push_back({i, line.offset});
        for (std::size_t at = line.offset + 1; !was_continued && at < line.offset + line.text.size(); ++at) {
            const bool starts_name =
                (std::isalpha(static_cast<unsigned char>(code_[at])) != 0 || code_[at] == '_') &&
                !is_one_of(code_[at - 1], identifier_characters) && code_[at - 1] != '.';
            if (starts_name || is_one_of(code_[at - 1], statement_ends)) pieces_.push_back({i, at});
        }
    }
}

std::pair<std::size_t, std::size_t> Source::statement_round(std::uint32_t position) const {
    const std::size_t at = pieces_.at(position - 1).offset;
    return {at == 0 ? 0 : code_.find_last_of(statement_ends, at - 1) + 1,
            std::min(code_.find_first_of(statement_ends, at), code_.size())};
}

std::string Source::statement(std::uint32_t position) const {
    const auto [begin, end] = statement_round(position);
    std::istringstream words(code_.substr(begin, end - begin));
    std::string text;
    for (std::string word; words >> word;)
        text += (text.empty() ? "" : " ") + word;
    return text;
}

std::uint32_t Source::find_name(std::uint32_t near, const std::string& name, bool is_assigned) const {
    if (near == 0 || near > pieces_.size()) return 0;
    const auto [begin, end] = statement_round(near);
    std::uint32_t first = near;
    while (first > 1 && pieces_[first - 2].offset >= begin)
        --first;
    // A macro may hide the name. Then the statement's start on this line stands for it.
    std::uint32_t start = 0;
    std::uint32_t best = 0;
    std::pair best_rank(false, false);
    for (std::uint32_t position = first; position <= pieces_.size() && pieces_[position - 1].offset < end;
         ++position) {
        const Piece& piece = pieces_[position - 1];
        const std::string_view text = std::string_view(code_).substr(piece.offset, end - piece.offset);
        const std::string_view word = text.substr(0, text.find_first_not_of(identifier_characters));
        if (start == 0 && !word.empty() && piece.line == pieces_[near - 1].line) start = position;
        if (word.empty() || word != name) continue;
        const std::pair rank(assigns(text) == is_assigned, position <= near);
        if (best == 0 || rank > best_rank || (rank == best_rank && position <= near))
            std::tie(best, best_rank) = std::pair(position, rank);
    }
    return best != 0 ? best : start != 0 ? start : near;
}

Quote Source::quote(std::uint32_t position, const std::string& program) const {
    if (position == 0 || position > pieces_.size()) return {program, "", 0, ""};
    const Line& line = lines_[pieces_[position - 1].line];
    const std::size_t first = std::min(line.text.find_first_not_of(blanks), line.text.size());
    const std::size_t last = std::max(line.text.find_last_not_of(blanks) + 1, first);
    const std::size_t column = std::clamp(pieces_[position - 1].offset - line.offset, first, last);
    const bool is_long = last - first > longest_quote;
    const std::size_t begin = is_long ? column - std::min(column - first, longest_quote / 4) : first;
    const std::size_t end = is_long ? std::min(last, column + longest_quote / 2) : last;
    const std::string cut = begin == first ? "" : "...";
    std::string text = cut + line.text.substr(begin, end - begin) + (end == last ? "" : "...");
    std::replace(text.begin(), text.end(), '\t', ' ');
    return {program,
            line.source,
            line.number,
            text,
            static_cast<std::uint32_t>(column + 1),
            static_cast<std::uint32_t>(cut.size() + column - begin + 1)};
}

std::vector<std::string> Source::extensions() const {
    std::vector<std::string> names;
    for (const Line& line : lines_) {
        std::string name;
        if (line.directive != "extension" || line.text.find("disable") != std::string::npos) continue;
        if (operands_of(line.text, line.directive) >> name) names.push_back(name.substr(0, name.find(':')));
    }
    return names;
}

std::string Source::for_shaderc(const MacroTest& driver_defines) const {
    // shaderc defines a macro for every extension that it knows. The two here are defined, and not.
    const auto as_in_driver = [&](const std::string& name) {
        if (name.rfind("GL_", 0) != 0) return name;
        return std::string(driver_defines(name) ? "GL_core_profile" : "glsort_undefined");
    };
    std::string text;
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
        const Line& line = lines_[pieces_[i].line];
        const std::size_t length =
            i + 1 < pieces_.size() ? pieces_[i + 1].offset - pieces_[i].offset : SIZE_MAX;
        std::string piece = line.text.substr(pieces_[i].offset - line.offset, length);
        if (line.directive == "version") {
            // OpenGL's SPIR-V has neither ES nor a compatibility profile, and 64-bit functions only from 450
            // up.
            piece = "#version " + std::to_string(std::max(version_, 450U)) + " core " + comment_of(piece);
        } else if (line.directive == "line") {
            piece = comment_of(piece);
        } else if (line.directive == "extension") {
            piece = rename_identifiers(piece, in_extension_line);
        } else if (line.directive.rfind("if", 0) == 0 || line.directive == "elif") {
            piece = rename_identifiers(piece, as_in_driver);
        }
        if (piece.find("__VERSION__") != std::string::npos &&
            line.directive.find("ndef") == std::string::npos && line.directive != "ifdef") {
            piece = rename_identifiers(piece, [&](const std::string& name) {
                return name == "__VERSION__" ? std::to_string(version_) : name;
            });
        }
        text += piece + '\n';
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
