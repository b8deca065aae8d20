// Assembles the GLSL text of a kernel. Pure: no GL call.
#pragma once

#include "device/device.hpp"
#include "plan/kernel.hpp"

#include <functional>
#include <string>
#include <string_view>

namespace glsort::detail {

using ShaderEditor = std::function<void(std::string_view file, std::string& text)>;

/// A comparator or a key function.
struct UserSource {
    /// As the caller wrote it.
    std::string text;
    /// How many blocks it may bind, from GLSORT_BUFFER_0.
    std::uint32_t buffers = 0;
    /// The macros through which the library's GLSL reaches it.
    std::string macros;
};

/// `decoder` builds a Record from words: see record_decoder.hpp.
UserSource comparator_source(std::string_view text, std::string_view decoder);
/// `type` is the GLSL type of its key.
UserSource key_function_source(std::string_view text, std::string_view type);

/// The kernel's file, after what its declaration gives it:
///
///     GROUP_SIZE, ITEMS and its defines
///     p_name              for each parameter
///     NAME(index)         for each array, with p_base_name, its first word, and BINDING_NAME for other views
///     UNIFORM_ROW(index)  if it has rows
///
/// `user` is needed if the kernel names one.
std::string kernel_source(const Kernel& kernel, const Device& device, const UserSource* user = nullptr,
                          const ShaderEditor& edit = {});

} // namespace glsort::detail
