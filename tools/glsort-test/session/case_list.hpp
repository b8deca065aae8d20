#pragma once

#include "common/cases/options.hpp"
#include "console.hpp"

namespace glsort::tool {

/// What to sort, as it was typed. `make_cases` checks it.
struct CaseOptions {
    std::string sizes;
    support::GivenOptions given;

    [[nodiscard]] bool has(const std::string& name) const { return given.count(name) != 0; }
    [[nodiscard]] std::string text(const std::string& name) const { return has(name) ? given.at(name) : ""; }
    /// Empty if the input is generated.
    [[nodiscard]] std::string input_file() const {
        return text(has("--keys-file") ? "--keys-file" : "--positions-file");
    }
};

/// The cases that the options ask for: one, or each combination where an option says "all". They have no
/// count yet, unless their input is a file, whose reading is announced on the console. Throws InputError.
std::vector<support::Case> make_cases(const CaseOptions& options, Console& console);

/// What `--features` runs. Of the options it takes the sizes and the seed, and refuses the others.
std::vector<support::Case> make_feature_cases(const CaseOptions& options);

} // namespace glsort::tool
