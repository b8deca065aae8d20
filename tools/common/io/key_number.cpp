// One number, as a debugger, a program or a spreadsheet writes it.
#include "common/io/input_error.hpp"
#include "common/io/key_file.hpp"
#include "common/io/text.hpp"

#include <cerrno>
#include <cmath>
#include <cstdlib>

namespace glsort::tool {
namespace {

using support::all_ones;
using support::bit_cast;

[[noreturn]] void refuse(std::string_view text, const std::string& problem) {
    throw InputError(in_quotes(text) + " " + problem);
}

[[noreturn]] void refuse_range(std::string_view text, KeyType type) {
    refuse(text, "is outside the range of " + support::name_of(type) + ". Choose another type with --key.");
}

// Visual Studio's spellings, and C's suffix.
std::string plain_float(std::string number) {
    if (const std::size_t mark = number.find("1.#"); mark <= 1) {
        const std::string name = number.substr(mark + 3);
        if (starts_with(name, "inf")) return number.substr(0, mark) + "inf";
        if (starts_with(name, "qnan") || starts_with(name, "ind")) return number.substr(0, mark) + "nan";
    }
    if (const std::size_t mark = number.find("nan(ind)"); mark <= 1) number.erase(mark + 3, 5);
    const bool suffix = number.size() > 1 && number.back() == 'f' &&
                        consists_of(number.substr(number.size() - 2, 1), "0123456789.");
    if (suffix) number.pop_back();
    return number;
}

std::uint64_t parse_float(std::string_view text, KeyType type) {
    const std::string number = plain_float(lower_case(text));
    char* end = nullptr;
    errno = 0;
    // A float is read as one: by way of a double it could be rounded twice.
    const float narrow = type == KeyType::f32 ? std::strtof(number.c_str(), &end) : 0;
    const double wide = type == KeyType::f32 ? narrow : std::strtod(number.c_str(), &end);
    if (number.empty() || end != number.c_str() + number.size()) refuse(text, "is not a number");
    if (errno == ERANGE && (std::isinf(wide) || wide == 0)) refuse_range(text, type);
    if (std::isnan(wide)) {
        // C libraries differ in the sign and payload that they give a NaN.
        const std::uint64_t sign = number[0] == '-' ? all_ones(type) / 2 + 1 : 0;
        return sign | (type == KeyType::f32 ? 0x7FC00000 : 0x7FF8000000000000);
    }
    return type == KeyType::f32 ? bit_cast<std::uint32_t>(narrow) : bit_cast<std::uint64_t>(wide);
}

// NumPy saves integers as "7.000000000000000000e+04". Spreadsheets round them to "4.29497E+09", which lacks
// digits.
std::optional<std::uint64_t> exact_scientific(std::string_view digits) {
    const std::size_t mark = lower_case(digits).find("e+");
    if (mark == std::string::npos || (mark != 1 && digits.find('.') != 1)) return std::nullopt;
    const std::string figures = std::string(digits.substr(0, mark)).erase(1, 1);
    const auto exponent = to_unsigned(digits.substr(mark + 2));
    if (!exponent || *exponent >= figures.size() ||
        figures.find_first_not_of('0', *exponent + 1) != std::string::npos)
        return std::nullopt;
    const auto value = to_unsigned(figures.substr(0, *exponent + 1));
    // From here on, the double that was printed may have been rounded.
    return value < std::uint64_t{1} << 53 ? value : std::nullopt;
}

// "12.0" and "12u" are 12, but "12.000" may be twelve thousand.
std::string_view whole_part(std::string_view text, std::string_view digits) {
    const std::size_t end = digits.find_first_not_of(decimal_digits);
    if (end == std::string_view::npos && !digits.empty()) return digits;
    const std::string_view rest = digits.substr(std::min(end, digits.size()));
    if (end != 0 && consists_of(rest, "uUlL") && rest.size() <= 3) return digits.substr(0, end);
    if (end != 0 && starts_with(rest, ".") && consists_of(rest.substr(1), "0")) {
        if (rest.size() != 4) return digits.substr(0, end);
        refuse(text, "is ambiguous: the point may separate thousands. Save whole numbers without it.");
    }
    parse_float(text, KeyType::f64); // Refuses what is no number at all.
    refuse(text, "is not written as a whole number. For floats, add --key f32 or --key f64.");
}

std::uint64_t parse_integer(std::string_view text, KeyType type) {
    const bool negative = starts_with(text, "-");
    const std::string_view digits = text.substr(negative || starts_with(text, "+") ? 1 : 0);
    auto magnitude = exact_scientific(digits);
    if (!magnitude) magnitude = to_unsigned(whole_part(text, digits));
    const bool is_signed = type == KeyType::i32 || type == KeyType::i64;
    if (negative && !is_signed && magnitude != 0U) {
        refuse(text, "is negative, and the keys are unsigned. Add --key i32, --key i64 or --key f32.");
    }
    const std::uint64_t greatest = is_signed ? all_ones(type) / 2 + (negative ? 1 : 0) : all_ones(type);
    if (!magnitude || *magnitude > greatest) refuse_range(text, type);
    return (negative ? 0 - *magnitude : *magnitude) & all_ones(type);
}

} // namespace

std::uint64_t parse_key_number(std::string_view text, KeyType type) {
    const bool has_sign = starts_with(text, "-") || starts_with(text, "+");
    const std::string_view bare = text.substr(has_sign ? 1 : 0);
    // Hexadecimal gives the key's bits, whatever its type, as a debugger shows them.
    if ((starts_with(bare, "0x") || starts_with(bare, "0X")) && consists_of(bare.substr(2), hex_digits)) {
        if (has_sign) refuse(text, "is ambiguous: hexadecimal gives a key's bits, so it takes no sign");
        const auto bits = to_unsigned(bare.substr(2), 16);
        if (!bits || *bits > all_ones(type)) refuse_range(text, type);
        return *bits;
    }
    return type == KeyType::f32 || type == KeyType::f64 ? parse_float(text, type) : parse_integer(text, type);
}

} // namespace glsort::tool
