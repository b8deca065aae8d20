// Reads the values of options. Each function throws an InputError that names the option and what it takes.
#pragma once

#include "errors.hpp"
#include "input/text.hpp"
#include "support/cases/names.hpp"

namespace glsort::tool {

[[noreturn]] void refuse_value(const std::string& option, std::string_view text, const std::string& wanted);

struct NumberRange {
    std::uint64_t least = 0;
    std::uint64_t greatest = UINT64_MAX;
    std::uint64_t multiple_of = 1;
};

/// `fallback` stands for an option that was not given.
std::uint64_t parse_number(const std::string& option, std::string_view text, NumberRange range,
                           std::uint64_t fallback = 0);

struct SizeList {
    std::vector<std::uint64_t> sizes;
    /// The list held the word "awkward".
    bool awkward = false;
};

/// Such as "1000,2^20,2^16+1,2^10..2^14,awkward". A range doubles from its start.
SizeList parse_sizes(std::string_view text);

template <class Enum>
std::string list_names() {
    std::string list;
    for (const auto& entry : support::names_of(Enum{}))
        list += (list.empty() ? "" : ", ") + entry.first;
    return list;
}

/// The named value, every value for "all", or `fallback` for an option that was not given.
template <class Enum>
std::vector<Enum> parse_choices(const std::string& option, const std::string& text, Enum fallback) {
    if (text.empty()) return {fallback};
    std::vector<Enum> choices;
    for (const auto& [name, value] : support::names_of(fallback)) {
        if (text == "all" || text == name) choices.push_back(value);
    }
    if (choices.empty()) refuse_value(option, text, "one of " + list_names<Enum>() + ", all");
    return choices;
}

} // namespace glsort::tool
