#include "common/io/key_file.hpp"

#include "common/io/input_error.hpp"
#include "common/io/text.hpp"

#include <utf8.h>

#include <algorithm>
#include <array>
#include <utility>

namespace glsort::tool {
namespace {

std::string utf16_to_utf8(std::string_view bytes, bool big_endian) {
    if (bytes.size() % 2 != 0) {
        throw InputError("is cut off at byte " + std::to_string(bytes.size()) +
                         ", inside a UTF-16 character");
    }
    std::u16string units;
    const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(bytes[i]); };
    for (std::size_t i = 0; i < bytes.size(); i += 2)
        units += static_cast<char16_t>(big_endian ? byte(i) << 8 | byte(i + 1) : byte(i + 1) << 8 | byte(i));
    std::string text;
    try {
        utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
    } catch (const utf8::exception&) {
        throw InputError("line " + std::to_string(std::count(text.begin(), text.end(), '\n') + 1) +
                         ": broken UTF-16. Save text as UTF-8.");
    }
    return text;
}

std::string replace_variants(std::string_view text) {
    static constexpr std::array<std::pair<std::string_view, std::string_view>, 7> replacements{{
        {"\r\n", "\n"},
        {"\r", "\n"},
        {"\xEF\xBB\xBF", ""},  // A byte-order mark, also where files were joined.
        {"\xE2\x80\x8B", ""},  // A zero-width space.
        {"\xC2\xA0", " "},     // A no-break space.
        {"\xE2\x88\x92", "-"}, // A minus sign.
        {"\x1A", "\n"},        // The end-of-file mark of DOS.
    }};
    std::string plain;
    plain.reserve(text.size());
    while (!text.empty()) {
        const auto* found = std::find_if(replacements.begin(), replacements.end(), [&](const auto& entry) {
            return text[0] == entry.first[0] && starts_with(text, entry.first);
        });
        plain += found == replacements.end() ? text.substr(0, 1) : found->second;
        text.remove_prefix(found == replacements.end() ? 1 : found->first.size());
    }
    return plain;
}

} // namespace

std::string normalise_text(std::string_view bytes) {
    const bool big_endian = starts_with(bytes, "\xFE\xFF");
    const bool utf16 = big_endian || starts_with(bytes, "\xFF\xFE");
    std::string text = utf16 ? replace_variants(utf16_to_utf8(bytes, big_endian)) : replace_variants(bytes);
    if (const auto zero = std::find(text.begin(), text.end(), '\0'); zero != text.end()) {
        throw InputError("line " + std::to_string(std::count(text.begin(), zero, '\n') + 1) +
                         ": a zero byte. Save text as UTF-8, or add --format raw for binary keys.");
    }
    return text;
}

} // namespace glsort::tool
