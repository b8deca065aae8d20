// A user's own keys or positions. Every function throws an InputError with the cause and the place.
#pragma once

#include "common/io/key_types.hpp"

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

/// `format` is text, npy or raw, or empty to go by the extension. Without `type`, the keys' type is a .npy
/// file's own, that of an extension such as .f32, or u32.
KeyFile read_key_file(const std::string& path, std::optional<KeyType> type, const std::string& format = "");
/// Three floats a position. `format` is ply, npy or raw, or empty to go by the extension.
support::Words read_position_file(const std::string& path, const std::string& format = "");

KeyFile parse_raw_keys(std::string_view bytes, KeyType type);
KeyFile parse_text_keys(std::string_view bytes, KeyType type);

inline constexpr std::string_view npy_magic = "\x93NUMPY";

/// Numbers of 8 and 16 bits are widened to 32, which keeps their values and their order.
KeyFile parse_npy_keys(std::string_view bytes, std::optional<KeyType> wanted);
/// Floats of the shape (n, 3), as the bits of three f32 a position.
support::Words parse_npy_positions(std::string_view bytes);

/// Takes UTF-8, a one-byte code page, or UTF-16 with a byte-order mark. Gives text with "\n" line ends, no
/// marks, and ASCII for typographic minus signs and spaces. Throws an InputError for binary data.
std::string normalise_text(std::string_view bytes);

/// The bits of one number of a text file. `type` is not a pair.
std::uint64_t parse_key_number(std::string_view text, KeyType type);

} // namespace glsort::tool
