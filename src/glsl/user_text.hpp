// Prepares a user's GLSL to stand after the library's, where its names and macros can change nothing.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace glsort::detail {

/// The user's lines keep their numbers, and the library's count on from here.
inline constexpr std::uint32_t first_library_line = 100000;

struct UserText {
    /// Its #extension lines and the directives that they may depend on, which must precede all code. They
    /// leave no macro behind.
    std::string extensions;
    /// All but the #extension lines.
    std::string code;
};

UserText split_user_text(std::string_view text);

bool has_version_line(std::string_view text);
bool has_loop(std::string_view text);

/// Whether a compiler's log names one of the library's lines.
bool names_library_line(std::string_view log);

} // namespace glsort::detail
