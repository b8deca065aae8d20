// Assembles the GLSL text of a kernel. Pure: no GL call.
#pragma once

#include "plan/device.hpp"
#include "plan/kernel.hpp"

#include <functional>
#include <string>
#include <string_view>

namespace glsort::detail {

using ShaderEditor = std::function<void(std::string_view file, std::string& text)>;

struct ComparatorSource {
    /// As the caller wrote it.
    std::string text;
    /// Statements that build a Record from words: see record_decoder.hpp.
    std::string decoder;
};

/// The uniform binding of a comparator's parameters.
inline constexpr std::uint32_t parameter_binding = 0;

/// The path under shaders/.
const char* file_of(Shader shader);

/// `comparator` is needed by the merge shaders alone.
std::string kernel_source(const Kernel& kernel, const Device& device,
                          const ComparatorSource* comparator = nullptr, const ShaderEditor& edit = {});

} // namespace glsort::detail
