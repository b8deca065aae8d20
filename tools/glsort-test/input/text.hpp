// Small string helpers, for ASCII.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace glsort::tool {

std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);
std::string upper_case(std::string_view text);
bool starts_with(std::string_view text, std::string_view prefix);
/// Whether the text is not empty and has only these characters.
bool consists_of(std::string_view text, std::string_view characters);
/// Trimmed pieces, empty ones included.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);
/// For a message: cut short, with control characters escaped.
std::string in_quotes(std::string_view text);
/// On one line, with control characters escaped, for text that a file or a driver chose.
std::string printable(std::string_view text);
/// Such as "70,113".
std::string with_commas(std::uint64_t number);
/// Digits and nothing else. Empty also on overflow.
std::optional<std::uint64_t> to_unsigned(std::string_view digits, int base = 10);

inline constexpr std::string_view decimal_digits = "0123456789";
inline constexpr std::string_view hex_digits = "0123456789abcdefABCDEF";

} // namespace glsort::tool
