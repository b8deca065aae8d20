#include "watch/command/suppressions.hpp"

#include "common/io/files.hpp"
#include "common/io/text.hpp"

#include <algorithm>

namespace glsort::tool {
namespace {

std::string without_blanks(std::string_view line) {
    std::string text;
    std::copy_if(line.begin(), line.end(), std::back_inserter(text),
                 [](char each) { return each != ' ' && each != '\t'; });
    return text;
}

} // namespace

Suppressions::Suppressions(const std::string& text) : text_(text) {
    if (!text_.empty() && text_.back() != '\n') text_ += '\n';
    std::size_t number = 0;
    for (const std::string_view line : split(text, "\n")) {
        ++number;
        if (line.empty() || line.front() == '#') continue;
        const std::size_t colon = line.find(':');
        const std::size_t blank = line.find(' ');
        if (colon == std::string_view::npos || blank > colon ||
            !consists_of(line.substr(0, blank), "abcdefghijklmnopqrstuvwxyz-"))
            throw InputError("line " + std::to_string(number) + " is not KIND SUBJECT: STATEMENT");
        lines_.insert(without_blanks(line));
    }
}

bool Suppressions::hide(const watch::Finding& finding) const {
    return !finding.suppressions.empty() &&
           std::all_of(finding.suppressions.begin(), finding.suppressions.end(),
                       [&](const std::string& line) { return lines_.count(without_blanks(line)) != 0; });
}

void Suppressions::note(const watch::Finding& finding) {
    for (const std::string& line : finding.suppressions) {
        if (lines_.count(without_blanks(line)) == 0) lacking_.insert(line);
    }
}

std::string Suppressions::text() const {
    std::string text = text_;
    for (const std::string& line : lacking_)
        text += line + '\n';
    return text;
}

} // namespace glsort::tool
