// A user's own keys. Every function throws an InputError with the cause and the place.
#pragma once

#include "support/cases/case.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace glsort::tool {

struct KeyFile {
    KeyType type = KeyType::u32;
    support::Words words;
    /// Lines above the first number that were passed over, for the user to see.
    std::vector<std::string> header_lines;
};

/// Chooses the format by the extension. Without `type`, it is a .npy file's own, that of an extension such as
/// .f32, or u32.
KeyFile read_key_file(const std::string& path, std::optional<KeyType> type);

KeyFile parse_raw_keys(std::string_view bytes, KeyType type);
KeyFile parse_npy_keys(std::string_view bytes, std::optional<KeyType> type);
KeyFile parse_text_keys(std::string_view bytes, KeyType type);

/// The bits of one number of a text file. `type` is not a pair.
std::uint64_t parse_key_number(std::string_view text, KeyType type);

inline constexpr std::string_view npy_magic = "\x93NUMPY";

} // namespace glsort::tool
