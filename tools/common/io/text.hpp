// Small string helpers, which the tools and the tests share.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace glsort {

inline bool starts_with(std::string_view text, std::string_view prefix) {
    return text.substr(0, prefix.size()) == prefix;
}

inline bool ends_with(std::string_view text, std::string_view suffix) {
    return text.size() >= suffix.size() && text.substr(text.size() - suffix.size()) == suffix;
}

std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);
std::string upper_case(std::string_view text);
/// Whether the text is not empty and has only these characters.
bool consists_of(std::string_view text, std::string_view characters);
/// Trimmed pieces, empty ones included.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);
/// Empty parts are left out.
std::string join(const std::vector<std::string>& parts, const std::string& separator);
/// For a message: cut short, with control characters escaped.
std::string in_quotes(std::string_view text);
/// Quotes an argument for a shell, if it needs that.
std::string shell_quote(const std::string& argument);
/// For text that a file or a driver chose. Control characters but those `kept` become such as "\x1b", and
/// bytes that are not UTF-8 become U+FFFD.
std::string printable(std::string_view text, std::string_view kept = "");
/// Such as "70,113".
std::string with_commas(std::uint64_t number);
/// Such as "812.5 us" or "1.204 s".
std::string format_time(std::uint64_t nanoseconds);
/// Such as "35.2 G/s".
std::string format_rate(std::uint64_t count, std::uint64_t nanoseconds);
/// Such as "128 MiB".
std::string format_bytes(std::uint64_t bytes);
/// Digits and nothing else. Empty also on overflow.
std::optional<std::uint64_t> to_unsigned(std::string_view digits, int base = 10);

struct NumberRange {
    std::uint64_t least = 0;
    std::uint64_t greatest = UINT64_MAX;
    std::uint64_t multiple_of = 1;

    /// Empty unless the text is one of these numbers.
    [[nodiscard]] std::optional<std::uint64_t> read(std::string_view text) const;
    /// Such as "a whole number from 1 to 32".
    [[nodiscard]] std::string describe() const;
};

inline constexpr std::string_view decimal_digits = "0123456789";
inline constexpr std::string_view hex_digits = "0123456789abcdefABCDEF";

} // namespace glsort
