// Whole files in and out. Each function throws an InputError that names the file and the cause.
#pragma once

#include "common/io/input_error.hpp"

namespace glsort::tool {

std::string read_file(const std::string& path, std::uint64_t max_bytes = UINT64_MAX);

/// Gives what `parse` makes of a file, and puts the file's name in front of its InputError.
template <class Parse>
auto parse_file(const std::string& path, Parse parse) {
    const std::string bytes = read_file(path);
    try {
        return parse(bytes);
    } catch (const InputError& error) {
        throw InputError(path + ": " + error.what());
    } catch (const std::bad_alloc&) {
        throw InputError(path + ": does not fit in memory");
    }
}

/// Writes beside the file and then takes its name, so a failure leaves the old one. A symbolic link is
/// followed, and permissions are kept. A device, a pipe or /dev/stdout is written as a stream.
void write_file(const std::string& path, std::string_view bytes);

/// Finds out before a long run that its output cannot be written, or would replace one of `inputs`.
/// It changes no file. Empty paths are ignored.
void check_writable(const std::string& path, const std::vector<std::string>& inputs = {});

/// The same for each output. No two may be one file.
void check_outputs(const std::vector<std::string>& outputs, const std::vector<std::string>& inputs);

} // namespace glsort::tool
