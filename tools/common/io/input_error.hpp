#pragma once

#include "common/io/text.hpp"

#include <stdexcept>

namespace glsort::tool {

/// A bad option or a bad file. The message gives the cause and the place.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

[[noreturn]] inline void refuse_value(const std::string& option, std::string_view text,
                                      const std::string& wanted) {
    throw InputError(option + ": " + in_quotes(text) + " is not " + wanted);
}

/// `fallback` stands for an option that was not given.
inline std::uint64_t parse_number(const std::string& option, std::string_view text, NumberRange range,
                                  std::uint64_t fallback = 0) {
    if (text.empty()) return fallback;
    if (const std::optional<std::uint64_t> value = range.read(text)) return *value;
    refuse_value(option, text, range.describe());
}

} // namespace glsort::tool
