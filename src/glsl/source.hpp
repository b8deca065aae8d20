// Assembles the GLSL text of a kernel. It makes no GL call.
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
    /// The text is as the caller wrote it.
    std::string text;
    /// How many blocks it may bind, from GLSORT_BUFFER_0.
    std::uint32_t buffers = 0;
    /// The macros through which the library's GLSL reaches it.
    std::string macros;
    /// Whether its kernels end with shaders/engine/loop_cap.glsl.
    bool checks_loop_cap = false;
};

/// `decoder` builds a Record from words: see record_decoder.hpp.
UserSource comparator_source(std::string_view text, std::string_view decoder);
/// `type` is the GLSL type of its key.
UserSource key_function_source(std::string_view text, std::string_view type);

/// Returns the kernel's file, after the definitions that its step declares:
///
///     GROUP_SIZE, ITEMS and its defines
///     p_name           each parameter
///     NAME(index)      a word of each array
///     p_base_name      the array's first word in its block
///     BINDING_NAME     the block's binding, for other views of it
///     UNIFORM_ROW(i)   a uvec4 of its matrices or lists
///
/// `user` is needed if the kernel names one.
std::string kernel_source(const Kernel& kernel, const Device& device, const UserSource* user = nullptr,
                          const ShaderEditor& edit = {});

} // namespace glsort::detail
