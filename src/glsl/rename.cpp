#include "glsl/rename.hpp"

#include <algorithm>
#include <array>

namespace glsort::detail {
namespace {

bool is_word_character(char c) {
    return c == '_' || (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

template <class Words>
bool contains(const Words& words, std::string_view word) {
    return std::find(words.begin(), words.end(), word) != words.end();
}

/// A name is declared by a type or one of a few keywords, and one space. So is a block's instance: "} name[".
std::vector<std::string_view> declared_names(const std::vector<std::string_view>& tokens) {
    constexpr std::array<std::string_view, 12> keywords{"void",  "bool",   "uint",   "uvec2",
                                                        "uvec4", "float",  "Record", "Item",
                                                        "Key",   "struct", "buffer", "define"};
    std::vector<std::string_view> introducers(keywords.begin(), keywords.end());
    std::vector<std::string_view> names;
    for (std::size_t i = 2; i + 1 < tokens.size(); ++i) {
        const std::string_view name = tokens[i];
        if (tokens[i - 1] != " " || !is_word_character(name[0]) || name == "main") continue;
        // In "#define Item uint", the last word is a value.
        if (i >= 4 && tokens[i - 4] == "define") continue;
        if (contains(introducers, tokens[i - 2]) || (tokens[i - 2] == "}" && tokens[i + 1] == "[")) {
            names.push_back(name);
        }
        if (tokens[i - 2] == "struct") introducers.push_back(name);
    }
    std::sort(names.begin(), names.end());
    return names;
}

} // namespace

std::vector<std::string_view> tokens_of(std::string_view text) {
    std::vector<std::string_view> tokens;
    while (!text.empty()) {
        std::size_t size = 1;
        if (text.substr(0, 2) == "//") {
            size = std::min(text.find('\n'), text.size());
        } else if (is_word_character(text[0])) {
            while (size < text.size() && is_word_character(text[size]))
                ++size;
        }
        tokens.push_back(text.substr(0, size));
        text.remove_prefix(size);
    }
    return tokens;
}

std::string prefix_declared_names(std::string_view glsl) {
    const std::vector<std::string_view> tokens = tokens_of(glsl);
    const std::vector<std::string_view> names = declared_names(tokens);
    std::string text;
    for (const std::string_view token : tokens) {
        if (std::binary_search(names.begin(), names.end(), token)) text += name_prefix;
        text += token;
    }
    return text;
}

} // namespace glsort::detail
