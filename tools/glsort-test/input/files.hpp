// Whole files in and out. Each function throws an InputError that names the file and the cause.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace glsort::tool {

std::string read_file(const std::string& path, std::uint64_t max_bytes = UINT64_MAX);
void write_file(const std::string& path, std::string_view bytes);

/// Finds out before a long run that its output cannot be written, or would replace one of `inputs`.
/// It changes no file. Empty paths are ignored.
void check_writable(const std::string& path, const std::vector<std::string>& inputs = {});

/// The same for each output. No two may be one file.
void check_outputs(const std::vector<std::string>& outputs, const std::vector<std::string>& inputs);

} // namespace glsort::tool
