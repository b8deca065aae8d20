#include "common/io/text.hpp"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>

namespace glsort {
namespace {

// Four digits, in the largest unit that leaves at least 1.
std::string format_scaled(double value, double step, std::initializer_list<const char*> units) {
    const char* const* unit = units.begin();
    for (; value >= step && unit + 1 != units.end(); ++unit)
        value /= step;
    const int decimals = value >= 100 ? 1 : 2 + static_cast<int>(value < 10);
    const bool whole_binary = step == 1024 && value == std::floor(value);
    return fmt::format("{:.{}f} {}", value, whole_binary ? 0 : decimals, *unit);
}

} // namespace

std::string_view trim(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    const std::size_t first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) {
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    }
    return lower;
}

std::string upper_case(std::string_view text) {
    std::string upper(text);
    for (char& c : upper) {
        if (c >= 'a' && c <= 'z') c = static_cast<char>(c - 'a' + 'A');
    }
    return upper;
}

bool consists_of(std::string_view text, std::string_view characters) {
    return !text.empty() && text.find_first_not_of(characters) == std::string_view::npos;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> pieces;
    while (true) {
        const std::size_t end = text.find_first_of(separators);
        pieces.push_back(trim(text.substr(0, end)));
        if (end == std::string_view::npos) return pieces;
        text.remove_prefix(end + 1);
    }
}

std::string join(const std::vector<std::string>& parts, const std::string& separator) {
    std::string text;
    for (const std::string& part : parts)
        text += (text.empty() || part.empty() ? "" : separator) + part;
    return text;
}

std::string in_quotes(std::string_view text) {
    constexpr std::size_t longest = 60;
    return '"' + printable(text.substr(0, longest)) + (text.size() > longest ? "...\"" : "\"");
}

std::string shell_quote(const std::string& argument) {
    const auto is_plain = [](unsigned char c) {
        return std::isalnum(c) != 0 ||
               std::string_view("_-./:,+=").find(static_cast<char>(c)) != std::string::npos;
    };
    if (!argument.empty() && std::all_of(argument.begin(), argument.end(), is_plain)) return argument;
#ifdef _WIN32
    return '"' + argument + '"';
#else
    std::string quoted = "'";
    for (const char c : argument)
        quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
    return quoted + "'";
#endif
}

std::string printable(std::string_view text, std::string_view kept) {
    std::string valid;
    // utfcpp throws at a sequence that the text's end cuts off, so the text gets another end.
    const std::string ended = std::string(text) + ' ';
    utf8::replace_invalid(ended.begin(), ended.end(), std::back_inserter(valid));
    valid.pop_back();
    std::string shown;
    for (auto at = valid.begin(); at != valid.end();) {
        const std::uint32_t code = utf8::next(at, valid.end());
        const bool control = code < 0x20 ? kept.find(static_cast<char>(code)) == std::string_view::npos
                                         : code >= 0x7F && code < 0xA0;
        if (control) {
            shown += fmt::format("\\x{:02x}", code);
        } else {
            // XML cannot hold these two.
            utf8::append(code == 0xFFFE || code == 0xFFFF ? 0xFFFD : code, std::back_inserter(shown));
        }
    }
    return shown;
}

std::string with_commas(std::uint64_t number) {
    return fmt::format("{}", fmt::group_digits(number));
}

std::string format_time(std::uint64_t nanoseconds) {
    return format_scaled(static_cast<double>(nanoseconds) / 1000, 1000, {"us", "ms", "s"});
}

std::string format_rate(std::uint64_t count, std::uint64_t nanoseconds) {
    if (count == 0 || nanoseconds == 0) return "-";
    return format_scaled(1e6 * static_cast<double>(count) / static_cast<double>(nanoseconds), 1000,
                         {"k/s", "M/s", "G/s"});
}

std::string format_bytes(std::uint64_t bytes) {
    return format_scaled(static_cast<double>(bytes), 1024, {"bytes", "KiB", "MiB", "GiB", "TiB"});
}

std::optional<std::uint64_t> to_unsigned(std::string_view digits, int base) {
    std::uint64_t value = 0;
    const char* end = digits.data() + digits.size();
    const auto [stop, error] = std::from_chars(digits.data(), end, value, base);
    if (error != std::errc() || stop != end) return std::nullopt;
    return value;
}

std::optional<std::uint64_t> NumberRange::read(std::string_view text) const {
    const std::optional<std::uint64_t> value = to_unsigned(text);
    return value && *value >= least && *value <= greatest && *value % multiple_of == 0 ? value : std::nullopt;
}

std::string NumberRange::describe() const {
    return (multiple_of == 1 ? "a whole number" : "a multiple of " + std::to_string(multiple_of)) + " from " +
           std::to_string(least) + " to " + std::to_string(greatest);
}

} // namespace glsort
