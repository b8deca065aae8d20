// Text inside XML and HTML.
#pragma once

#include <string>
#include <string_view>

namespace glsort::tool {

/// Fit for an element's content or a quoted attribute, whatever its bytes. Those that XML cannot hold,
/// such as control characters and broken UTF-8, become U+FFFD.
std::string escape_markup(std::string_view text);

} // namespace glsort::tool
