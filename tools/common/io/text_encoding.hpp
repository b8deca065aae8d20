#pragma once

#include <string>
#include <string_view>

namespace glsort::tool {

/// Takes UTF-8, a one-byte code page, or UTF-16 with a byte-order mark. Gives text with "\n" line ends, no
/// marks, and ASCII for typographic minus signs and spaces. Throws an InputError for binary data.
std::string normalise_text(std::string_view bytes);

} // namespace glsort::tool
