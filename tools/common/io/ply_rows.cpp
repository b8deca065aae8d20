#include "common/io/ply_rows.hpp"

#include "common/io/ply.hpp"

#include <charconv>
#include <cmath>
#include <cstring>
#include <limits>

namespace ply {
namespace {

struct Place {
    const Element& element;
    std::uint64_t row;

    [[nodiscard]] std::string name() const {
        return quote(element.name) + " " + std::to_string(row + 1) + " of " + std::to_string(element.count);
    }
    [[noreturn]] void fail_cut_off() const {
        throw Error("the file is cut off, or its header is wrong: it ends at " + name());
    }
};

std::uint64_t list_length(double value, const Place& place) {
    if (!(value >= 0 && value <= UINT32_MAX) || value != std::floor(value)) {
        throw Error(place.name() + " has a list whose length is negative, fractional or above 2^32");
    }
    return static_cast<std::uint64_t>(value);
}

template <class Real, class Bits>
double from_bits(Bits bits) {
    Real value = 0;
    std::memcpy(&value, &bits, sizeof value);
    return value;
}

double take_binary(Input& input, Format format, Type type, const Place& place) {
    const std::string_view bytes = input.take(type.bytes);
    if (bytes.size() < type.bytes) place.fail_cut_off();
    const auto byte_from_top = [&](std::size_t i) {
        return static_cast<std::uint8_t>(bytes[format == Format::binary_big_endian ? i : type.bytes - 1 - i]);
    };
    const bool negative = type.kind == Type::Kind::signed_integer && byte_from_top(0) >= 0x80;
    std::uint64_t bits = negative ? UINT64_MAX : 0;
    for (std::size_t i = 0; i < type.bytes; ++i)
        bits = bits << 8 | byte_from_top(i);
    if (type.kind != Type::Kind::real)
        return negative ? -1 - static_cast<double>(~bits) : static_cast<double>(bits);
    return type.bytes == 4 ? from_bits<float>(static_cast<std::uint32_t>(bits)) : from_bits<double>(bits);
}

void read_binary_row(Input& input, Format format, const Place& place, Row& row) {
    for (const Property& property : place.element.properties) {
        row.push_back(take_binary(input, format, property.length_type.value_or(property.type), place));
        if (!property.length_type) continue;
        const std::uint64_t length = list_length(row.back(), place);
        if (length > input.bytes_left() / property.type.bytes) place.fail_cut_off();
        for (std::uint64_t i = 0; i < length; ++i)
            input.take(property.type.bytes);
    }
}

double parse_number(std::string_view word, const Input& input) {
    const char* const end = word.data() + word.size();
    const bool has_plus = word.size() > 1 && word[0] == '+' && word[1] != '-';
    double value = 0;
    const std::from_chars_result parsed = std::from_chars(word.data() + (has_plus ? 1 : 0), end, value);
    if (parsed.ec == std::errc::result_out_of_range) input.fail_on_line(quote(word) + " is out of range");
    if (parsed.ec != std::errc() || parsed.ptr != end) {
        // Microsoft's older printf writes 1.#INF, 1.#QNAN and -1.#IND, padded with zeros.
        const std::string_view rest(parsed.ptr, static_cast<std::size_t>(end - parsed.ptr));
        const std::string_view name =
            std::abs(value) == 1 ? rest.substr(0, rest.find_last_not_of('0') + 1) : "";
        if (name == "#INF") return value * std::numeric_limits<double>::infinity();
        if (name == "#QNAN" || name == "#SNAN" || name == "#IND") return std::nan("");
        const bool has_comma = word.find(',') != std::string_view::npos;
        input.fail_on_line(quote(word) + " is not a number" +
                           (has_comma ? ": PLY has decimal points, and spaces between values" : ""));
    }
    return value;
}

void read_ascii_row(Input& input, const Place& place, Row& row) {
    const std::vector<std::string_view>& words = input.take_words();
    std::uint64_t needed = 0;
    for (const Property& property : place.element.properties) {
        const bool present = needed < words.size();
        row.push_back(present ? parse_number(words[static_cast<std::size_t>(needed)], input) : 0);
        needed += 1 + (property.length_type ? list_length(row.back(), place) : 0);
    }
    if (needed > words.size() && input.bytes_left() == 0) place.fail_cut_off();
    if (needed != words.size()) {
        input.fail_on_line(place.name() + " has " + std::to_string(words.size()) +
                           " values, but the header declares " + std::to_string(needed));
    }
}

void check_end(Format format, Input& input) {
    const std::string advice = " the header declares: a count or a property in it is wrong";
    if (format == Format::ascii) {
        if (!input.take_words().empty()) input.fail_on_line("more data than" + advice);
        return;
    }
    // Some writers end binary data with a line break.
    const std::string_view rest = input.peek(3);
    if (!rest.empty() && rest != "\n" && rest != "\r\n") {
        throw Error("the file has " + std::to_string(input.bytes_left()) + " bytes more than" + advice);
    }
}

std::uint64_t least_row_bytes(Format format, const Element& element) {
    // A digit for each value. Anything subtler is left to the row reader, which can name the line.
    if (format == Format::ascii) return element.properties.size();
    std::uint64_t bytes = 0;
    for (const Property& property : element.properties)
        bytes += property.length_type.value_or(property.type).bytes;
    return bytes;
}

} // namespace

void check_counts(const Header& header, const Input& input) {
    std::uint64_t left = input.bytes_left();
    for (const Element& element : header.elements) {
        const std::uint64_t row_bytes = least_row_bytes(header.format, element);
        if (row_bytes > 0 && element.count > left / row_bytes) {
            throw Error("the file is cut off, or its header is wrong: it declares " +
                        std::to_string(element.count) + " of " + quote(element.name) + ", but the " +
                        std::to_string(left) + " bytes left hold at most " +
                        std::to_string(left / row_bytes));
        }
        left -= element.count * row_bytes;
    }
}

void read_rows(const Header& header, Input& input,
               const std::function<void(const Element&, const Row&)>& use) {
    Row row;
    for (const Element& element : header.elements) {
        // Such rows take no room, so nothing bounds their count.
        if (element.properties.empty()) continue;
        for (Place place{element, 0}; place.row < element.count; ++place.row) {
            row.clear();
            if (header.format == Format::ascii) {
                read_ascii_row(input, place, row);
            } else {
                read_binary_row(input, header.format, place, row);
            }
            use(element, row);
        }
    }
    check_end(header.format, input);
}

} // namespace ply
