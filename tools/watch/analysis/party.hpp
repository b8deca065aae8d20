#pragma once

#include "watch/shader/source.hpp"

#include <memory>

namespace glsort::watch {

/// A dispatch, or another GL call, as a finding names it.
struct Party {
    /// The program's label or number, or the function's name.
    std::string name;
    /// These are set for a dispatch only. The source may be unknown.
    std::uint64_t dispatch = 0;
    std::shared_ptr<const Source> source{};

    /// The same for each dispatch of one shader, in any process.
    [[nodiscard]] std::string identity() const { return source ? std::to_string(source->digest()) : name; }
    [[nodiscard]] Quote quote(std::uint32_t position) const {
        return source ? source->quote(position, name) : Quote{};
    }

    /// A finding in this dispatch, as yet without its places and its message.
    [[nodiscard]] Finding finding(const std::string& kind, const std::string& title) const {
        Finding made{kind, kind + " " + identity(), dispatch, name, ""};
        made.title = title;
        return made;
    }
    [[nodiscard]] Finding warning(const std::string& kind, const std::string& title) const {
        Finding made = finding(kind, title);
        made.is_warning = true;
        return made;
    }

    /// Adds a place at which `subject` is accessed. Position 0 stands for the whole call.
    void cite(Finding& finding, const std::string& subject, std::uint32_t position) const {
        finding.place += " " + subject + "@" + std::to_string(position);
        if (position != 0) finding.lines.push_back(quote(position));
        const std::string what = position != 0   ? source->statement(position)
                                 : dispatch != 0 ? "dispatch"
                                                 : name;
        finding.suppressions.push_back(finding.kind + " " + subject + ": " + what);
    }

    /// Joins it to this shader's other findings of its kind that have this key.
    void link(Finding& finding, const std::string& key) const {
        finding.links.push_back(finding.kind + " " + identity() + " " + key);
    }
};

} // namespace glsort::watch
