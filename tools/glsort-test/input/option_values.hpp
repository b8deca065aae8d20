// Reads the values of options. Each function throws an InputError that names the option and what it takes.
#pragma once

#include "common/text.hpp"
#include "errors.hpp"

namespace glsort::tool {

[[noreturn]] void refuse_value(const std::string& option, std::string_view text, const std::string& wanted);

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

} // namespace glsort::tool
