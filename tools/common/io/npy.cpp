// NumPy's .npy format, versions 1 to 3: a magic string, a Python dictionary, and the array's bytes.
#include "common/io/key_file.hpp"

#include "common/io/input_error.hpp"
#include "common/io/text.hpp"

#include "common/io/ply.hpp"
#include <glm/gtc/packing.hpp>

#include <algorithm>
#include <map>

namespace glsort::tool {
namespace {

using support::name_of;

struct Sections {
    std::string_view header;
    std::string_view data;
};

Sections split_sections(std::string_view bytes) {
    if (!starts_with(npy_magic, bytes.substr(0, npy_magic.size()))) {
        throw InputError("is not a NumPy file: byte 0 does not start \\x93NUMPY. Save it with numpy.save.");
    }
    const auto require = [&](std::size_t size) {
        if (bytes.size() < size)
            throw InputError("is cut off in its header, at byte " + std::to_string(bytes.size()));
    };
    const auto byte = [&](std::size_t i) { return std::size_t{static_cast<unsigned char>(bytes[i])}; };
    require(8);
    if (byte(6) < 1 || byte(6) > 3)
        throw InputError("has the unknown .npy version " + std::to_string(byte(6)));
    const std::size_t start = byte(6) == 1 ? 10 : 12;
    require(start);
    std::size_t length = 0;
    for (std::size_t i = 8; i < start; ++i)
        length |= byte(i) << (8 * (i - 8));
    require(start + length);
    return {bytes.substr(start, length), bytes.substr(start + length)};
}

// The text of a string, a tuple or a word, without its brackets.
std::string_view header_field(std::string_view header, const std::string& name) {
    std::size_t at = header.find("'" + name + "'");
    if (at == std::string_view::npos) at = header.find('"' + name + '"');
    at = header.find(':', at);
    const std::string_view value = at == std::string_view::npos ? "" : trim(header.substr(at + 1));
    if (value.empty()) throw InputError("has no '" + name + "' in its header");
    if (value[0] == '[') throw InputError("holds a structured array. Save one field of it.");
    if (value[0] == '(') return value.substr(1, value.find(')') - 1);
    if (value[0] == '\'' || value[0] == '"') return value.substr(1, value.find(value[0], 1) - 1);
    return trim(value.substr(0, value.find_first_of(",}")));
}

// The type that holds its numbers.
KeyType element_type(std::string_view dtype) {
    static const std::map<std::string_view, KeyType> types{
        {"u1", KeyType::u32}, {"u2", KeyType::u32}, {"u4", KeyType::u32}, {"u8", KeyType::u64},
        {"i1", KeyType::i32}, {"i2", KeyType::i32}, {"i4", KeyType::i32}, {"i8", KeyType::i64},
        {"f2", KeyType::f32}, {"f4", KeyType::f32}, {"f8", KeyType::f64}};
    const bool has_byte_order = starts_with(dtype, "<") || starts_with(dtype, ">") ||
                                (starts_with(dtype, "|") && ends_with(dtype, "1"));
    const auto found = has_byte_order ? types.find(dtype.substr(1)) : types.end();
    if (found != types.end()) return found->second;
    throw InputError("has the dtype " + in_quotes(dtype) + ". Save integers or floats of up to 64 bits.");
}

class Array {
public:
    explicit Array(std::string_view bytes)
        : file_size_(bytes.size()), sections_(split_sections(bytes)),
          dtype_(header_field(sections_.header, "descr")), type(element_type(dtype_)),
          shape(header_field(sections_.header, "shape")) {
        constexpr std::uint64_t most = std::uint64_t{1} << 48;
        for (const std::string_view piece : split(shape, ",L")) {
            if (piece.empty()) continue;
            const auto extent = to_unsigned(piece);
            if (!extent || *extent > most / count_) throw InputError("has the bad shape " + in_quotes(shape));
            if (*extent == 0) throw InputError("holds an empty array");
            axes.push_back(*extent);
            count_ *= *extent;
        }
    }

    /// Counts the axes whose extent is not 1, which alone decide the layout.
    [[nodiscard]] std::ptrdiff_t long_axes() const {
        return std::count_if(axes.begin(), axes.end(), [](std::uint64_t extent) { return extent != 1; });
    }

    /// Gives the numbers row by row, as `type`. There are at most two long axes.
    [[nodiscard]] support::Words words() const {
        const auto size = static_cast<std::size_t>(dtype_[2] - '0');
        if (const std::size_t held = sections_.data.size(); held != count_ * size) {
            throw InputError(
                std::string(held < count_ * size ? "is cut off" : "goes on after its array, to end") +
                " at byte " + std::to_string(file_size_) + ": " + std::to_string(count_) + " numbers take " +
                std::to_string(count_ * size) + " bytes, and it has " + std::to_string(held));
        }
        const bool by_column = long_axes() == 2 && header_field(sections_.header, "fortran_order") != "False";
        const std::uint64_t columns = by_column ? axes.back() : 1;
        support::Words words;
        words.reserve(count_ * support::key_words(type));
        for (std::uint64_t i = 0; i < count_; ++i) {
            const std::uint64_t place = i / columns + i % columns * (count_ / columns);
            const std::uint64_t bits = widened(sections_.data.substr(place * size, size));
            words.push_back(static_cast<std::uint32_t>(bits));
            if (size == 8) words.push_back(static_cast<std::uint32_t>(bits >> 32));
        }
        return words;
    }

private:
    [[nodiscard]] std::uint64_t widened(std::string_view bytes) const {
        const auto from_top = [&](std::size_t i) {
            return static_cast<std::uint8_t>(bytes[dtype_[0] == '>' ? i : bytes.size() - 1 - i]);
        };
        std::uint64_t bits = dtype_[1] == 'i' && from_top(0) >= 0x80 ? UINT64_MAX : 0;
        for (std::size_t i = 0; i < bytes.size(); ++i)
            bits = bits << 8 | from_top(i);
        if (dtype_.substr(1) != "f2") return bits;
        return support::bit_cast<std::uint32_t>(glm::unpackHalf1x16(static_cast<std::uint16_t>(bits)));
    }

    std::size_t file_size_;
    Sections sections_;
    std::string_view dtype_;
    std::uint64_t count_ = 1;

public:
    KeyType type;
    /// The shape as the header spells it.
    std::string shape;
    std::vector<std::uint64_t> axes;
};

} // namespace

KeyFile parse_npy_keys(std::string_view bytes, std::optional<KeyType> wanted) {
    const Array array(bytes);
    const KeyType pair = array.type == KeyType::u32 ? KeyType::u32x2 : KeyType::i32x2;
    const bool may_pair = (array.type == KeyType::u32 || array.type == KeyType::i32) && !array.axes.empty() &&
                          array.axes.back() == 2;
    // The shapes (2,) and (1, 2) can each be read in both ways, and --key may choose the other.
    const bool single_row = array.long_axes() == 1;
    const bool pairs = may_pair && (single_row && wanted ? wanted == pair : array.axes.size() > 1);
    if (array.long_axes() > (pairs ? 2 : 1)) {
        throw InputError(
            "has the shape (" + array.shape +
            "), and it is ambiguous which numbers are the keys. Save one column, or array.ravel().");
    }
    const KeyType type = pairs ? pair : array.type;
    if (wanted && *wanted != type)
        throw InputError("holds " + name_of(type) + " keys, but --key says " + name_of(*wanted) +
                         ". Leave --key out.");
    return {type, array.words(), {}};
}

support::Words parse_npy_positions(std::string_view bytes) {
    const Array array(bytes);
    if (array.axes.empty() || array.axes.size() > 2 || array.axes.back() != 3)
        throw InputError("has the shape (" + array.shape + "), and positions have the shape (n, 3)");
    if (array.type != KeyType::f32 && array.type != KeyType::f64)
        throw InputError("holds integers, and positions are floats. Save array.astype('float32').");
    support::Words words = array.words();
    if (array.type == KeyType::f32) return words;
    support::Words rounded(words.size() / 2);
    for (std::size_t i = 0; i < rounded.size(); ++i)
        rounded[i] = support::bit_cast<std::uint32_t>(
            ply::to_float(support::bit_cast<double>(support::load_key(words, i, 2))));
    return rounded;
}

} // namespace glsort::tool
