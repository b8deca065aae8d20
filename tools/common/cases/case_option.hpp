// An option that shapes a case. Its one row in case_options.cpp drives its help, its parsing and checking,
// the options that are printed for a case, and the JSON report.
#pragma once

#include "common/cases/case.hpp"

#include <functional>
#include <variant>
#include <vector>

namespace glsort::support {

using ReportValue = std::variant<std::nullptr_t, bool, std::uint64_t, float, std::string>;
using ReportFields = std::vector<std::pair<std::string, ReportValue>>;

struct CaseOption {
    enum class Effect {
        sort,      ///< Changes what is asked of the library.
        data,      ///< Changes only the input, so neighbouring choices share their programs.
        placement, ///< Changes neither the input nor the result, so traces leave it out.
    };
    /// Sets the field, and returns "". If the text is no value of the option, it returns what one is.
    using Read = std::function<std::string(Case&, const std::string& text)>;
    /// The value as the option takes it, "" for a flag that is set, or nothing for the default.
    using Show = std::function<std::optional<std::string>(const Case&)>;
    using Report = std::function<ReportFields(const Case&)>;

    std::string name;
    /// The cases that it applies to. Empty for all.
    std::vector<Kind> kinds;
    /// Such as "BYTES". Empty for a flag.
    std::string form;
    std::string help;
    Read read;
    Show show;
    Report report;
    Effect effect = Effect::sort;
    /// What the value "all" stands for, if the option takes it.
    std::vector<std::string> choices{};
    /// The value where the option is not given, if the case's own default will not do.
    std::string usual{};
    /// Optional: another option, and whether a case has enough of it for this one to matter.
    std::string needed{};
    std::function<bool(const Case&)> has_needed{};

    [[nodiscard]] bool applies_to(Kind kind) const;
};

/// In the order in which they are printed. A row's `read` may look at the fields of the rows above it.
const std::vector<CaseOption>& case_options();

} // namespace glsort::support
