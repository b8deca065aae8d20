#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace glsort::detail {

inline constexpr std::string_view name_prefix = "glsort_";

/// Gives `name_prefix` to every name that the library's GLSL declares, except `main`. GLSL has no namespaces,
/// and a user's GLSL that shares a shader with it may use any name, even for a macro.
std::string prefix_declared_names(std::string_view glsl);

/// Splits the text into words, comments and single characters.
std::vector<std::string_view> tokens_of(std::string_view text);

} // namespace glsort::detail
