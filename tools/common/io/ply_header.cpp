#include "common/io/ply_header.hpp"

#include "common/io/ply.hpp"

#include <charconv>

namespace ply {
namespace {

using Words = std::vector<std::string_view>;

void read_magic(Input& input) {
    if (input.bytes_left() == 0) throw Error("the file is empty");
    if (input.peek(3) == "\xEF\xBB\xBF") input.take(3);
    const std::string_view start = input.peek(64);
    if (start.substr(0, 2) == "\xFF\xFE" || start.substr(0, 2) == "\xFE\xFF") {
        throw Error("the file is UTF-16 text: save it as ASCII or UTF-8");
    }
    const std::string not_ply = "not a PLY file: it begins with " + quote(start) + ", not with \"ply\"";
    if (start.find("ply") == std::string_view::npos) throw Error(not_ply);
    if (start.substr(0, 10) == "ply\rformat" || start.find('\n') == std::string_view::npos) {
        if (start.find('\r') != std::string_view::npos) input.end_lines_with('\r');
    }
    if (input.take_words() != Words{"ply"}) throw Error(not_ply);
}

Format parse_format(const Words& words, const Input& input) {
    if (words.size() != 3) input.fail_on_line("expected \"format NAME 1.0\"");
    if (words[2] != "1.0" && words[2] != "1") input.fail_on_line("unknown PLY version " + quote(words[2]));
    if (words[1] == "ascii") return Format::ascii;
    if (words[1] == "binary_little_endian") return Format::binary_little_endian;
    if (words[1] == "binary_big_endian") return Format::binary_big_endian;
    input.fail_on_line("unknown format " + quote(words[1]));
}

Type parse_type(std::string_view name, const Input& input) {
    struct Named {
        std::string_view old_name, sized_name;
        Type type;
    };
    using Kind = Type::Kind;
    static constexpr std::array<Named, 10> types{{
        {"char", "int8", {Kind::signed_integer, 1}},
        {"uchar", "uint8", {Kind::unsigned_integer, 1}},
        {"short", "int16", {Kind::signed_integer, 2}},
        {"ushort", "uint16", {Kind::unsigned_integer, 2}},
        {"int", "int32", {Kind::signed_integer, 4}},
        {"uint", "uint32", {Kind::unsigned_integer, 4}},
        {"int64", "int64", {Kind::signed_integer, 8}},
        {"uint64", "uint64", {Kind::unsigned_integer, 8}},
        {"float", "float32", {Kind::real, 4}},
        {"double", "float64", {Kind::real, 8}},
    }};
    for (const Named& named : types) {
        if (name == named.old_name || name == named.sized_name) return named.type;
    }
    input.fail_on_line("unknown property type " + quote(name));
}

Element parse_element(const Words& words, const Input& input) {
    if (words.size() != 3) input.fail_on_line("expected \"element NAME COUNT\"");
    Element element{std::string(words[1]), 0, {}};
    const char* const end = words[2].data() + words[2].size();
    const std::from_chars_result parsed = std::from_chars(words[2].data(), end, element.count);
    if (parsed.ec != std::errc() || parsed.ptr != end) {
        input.fail_on_line(quote(words[2]) + " is no count: expected a whole number below 2^64");
    }
    return element;
}

// CloudCompare writes names with spaces, such as "scalar_Scan Angle".
Property parse_property(const Words& words, const Input& input) {
    const bool is_list = words.size() > 1 && words[1] == "list";
    const std::ptrdiff_t before_name = is_list ? 4 : 2;
    if (words.end() - words.begin() <= before_name) {
        input.fail_on_line(R"(expected "property TYPE NAME" or "property list TYPE TYPE NAME")");
    }
    const std::string name = glsort::join({words.begin() + before_name, words.end()}, " ");
    if (is_list) return {name, parse_type(words[3], input), parse_type(words[2], input)};
    return {name, parse_type(words[1], input), std::nullopt};
}

// Nerfstudio's comment. Brush's "Vertical axis: y" does not say which way, so it is no help.
bool says_z_is_up(const Words& words) {
    return words.size() == 4 && words[1] == "Vertical" && (words[2] == "Axis:" || words[2] == "axis:") &&
           (words[3] == "z" || words[3] == "Z");
}

} // namespace

Header read_header(Input& input) {
    read_magic(input);
    std::optional<Format> format;
    std::vector<Element> elements;
    bool z_is_up = false;
    for (;;) {
        const Words& words = input.take_words();
        if (!words.empty() && words[0] == "end_header") break;
        if (input.bytes_left() == 0) throw Error("the file is cut off: its header has no \"end_header\"");
        if (words[0] == "format") {
            format = parse_format(words, input);
        } else if (words[0] == "element") {
            elements.push_back(parse_element(words, input));
        } else if (words[0] == "property") {
            if (elements.empty()) input.fail_on_line("a property before any element");
            elements.back().properties.push_back(parse_property(words, input));
        } else if (words[0] == "comment" || words[0] == "obj_info") {
            z_is_up = z_is_up || says_z_is_up(words);
        } else {
            input.fail_on_line(quote(words[0]) + " is no header keyword. Is \"end_header\" missing?");
        }
    }
    if (!format) throw Error("the header has no \"format\" line");
    return {*format, std::move(elements), z_is_up};
}

} // namespace ply
