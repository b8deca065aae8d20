#include "report/markup.hpp"

#include "report/report.hpp"

namespace glsort::tool {

std::string escape_markup(std::string_view text) {
    constexpr std::string_view replacement = "\xEF\xBF\xBD";
    std::string utf8 = to_valid_utf8(std::string(text));
    for (const std::string_view non_character : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"}) {
        for (std::size_t at = 0; (at = utf8.find(non_character, at)) != std::string::npos;)
            utf8.replace(at, non_character.size(), replacement);
    }
    std::string escaped;
    for (const char c : utf8) {
        switch (c) {
        case '&': escaped += "&amp;"; break;
        case '<': escaped += "&lt;"; break;
        case '>': escaped += "&gt;"; break;
        case '"': escaped += "&quot;"; break;
        case '\'': escaped += "&#39;"; break;
        case '\n': escaped += "&#10;"; break;
        case '\t': escaped += "&#9;"; break;
        default: escaped += static_cast<unsigned char>(c) < 0x20 ? replacement : std::string_view(&c, 1);
        }
    }
    return escaped;
}

} // namespace glsort::tool
