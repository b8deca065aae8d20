#pragma once

#include <string_view>
#include <vector>

namespace glsort::detail {

struct ShaderFile {
    /// The path under shaders/, such as "single_tile/sort.comp".
    std::string_view name;
    std::string_view text;
};

/// Every shader, embedded at build time.
std::vector<ShaderFile> shader_files();

} // namespace glsort::detail
