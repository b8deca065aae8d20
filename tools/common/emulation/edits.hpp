// Changes to a sorter's hooks. Each one runs after those that the hooks already hold.
// Naming a file or a text that shaders/ no longer has throws std::logic_error, so no edit lapses unseen.
#pragma once

#include <inspect/hooks.hpp>

namespace glsort::emulation {

using detail::Hooks;

void edit_device(Hooks& hooks, std::function<void(detail::Device&)> edit);
void edit_tuning(Hooks& hooks, std::function<void(detail::Tuning&)> edit);

void prepend(Hooks& hooks, const std::string& file, const std::string& glsl);
void append(Hooks& hooks, const std::string& file, const std::string& glsl);
/// Replaces every `from` in the file.
void replace(Hooks& hooks, const std::string& file, const std::string& from, const std::string& to);

/// Puts "emulated_" before each chosen identifier, in every file. One that nothing defines does not compile.
void redirect(Hooks& hooks, bool (*is_chosen)(std::string_view identifier));

/// A file of tools/common/emulation/glsl.
std::string substitute(std::string_view name);
/// A #define line.
std::string define(const char* name, std::uint32_t value);

} // namespace glsort::emulation
