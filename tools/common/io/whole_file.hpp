// Replaces a file whole or not at all. Both functions throw std::system_error.
#pragma once

#include <filesystem>
#include <string_view>

namespace whole_file {

/// Writes beside the file and then takes its name, so a failure leaves the old one. A symbolic link is
/// followed, and permissions are kept. A device, a pipe or /dev/stdout is written as a stream.
void write(const std::filesystem::path& file, std::string_view bytes);

/// Finds out ahead whether `write` may be tried. It changes no file.
void check(const std::filesystem::path& file);

} // namespace whole_file
