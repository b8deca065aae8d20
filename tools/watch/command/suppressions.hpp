// A file of findings that a project accepts for now. docs/tool/watch-format.md describes it.
#pragma once

#include "watch/recording.hpp"

#include <set>

namespace glsort::tool {

class Suppressions {
public:
    Suppressions() = default;
    /// Throws an InputError that names the line.
    explicit Suppressions(const std::string& text);

    /// Whether the file has a line for each of the finding's places.
    [[nodiscard]] bool hide(const watch::Finding& finding) const;
    /// Notes the lines that would hide it, for `text`.
    void note(const watch::Finding& finding);
    /// The file as it was read, and then the lines that it lacked.
    [[nodiscard]] std::string text() const;

private:
    std::string text_ =
        "# Findings that `glsort-test watch --suppressions` accepts. Each line is KIND SUBJECT: STATEMENT.\n";
    /// These lines are stored without their blanks.
    std::set<std::string> lines_;
    std::set<std::string> lacking_;
};

} // namespace glsort::tool
