#include "input/files.hpp"

#include "errors.hpp"

#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <set>
#include <system_error>

namespace glsort::tool {
namespace {

namespace fs = std::filesystem;

struct FileCloser {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, FileCloser>;

[[noreturn]] void fail(const std::string& path, const char* action) {
    throw InputError(path + ": cannot be " + action + ": " + std::generic_category().message(errno));
}

File open(const std::string& path, const char* mode, const char* action) {
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) throw InputError(path + ": is a directory, not a file");
    File file(std::fopen(path.c_str(), mode));
    if (!file) fail(path, action);
    return file;
}

} // namespace

std::string read_file(const std::string& path, std::uint64_t max_bytes) {
    std::error_code no_size;
    // A device such as /dev/urandom has no end.
    if (fs::is_character_file(path, no_size)) throw InputError(path + ": is a device, not a file");
    const File file = open(path, "rb", "read");
    const auto check_size = [&](std::uint64_t size) {
        if (size > max_bytes)
            throw InputError(path + ": is too large: the limit is " + std::to_string(max_bytes) + " bytes");
        return size;
    };
    std::string bytes;
    try {
        if (const auto size = fs::file_size(path, no_size); !no_size) bytes.reserve(check_size(size));
        std::array<char, 1 << 16> piece{};
        while (const std::size_t size = std::fread(piece.data(), 1, piece.size(), file.get())) {
            check_size(bytes.size() + size);
            bytes.append(piece.data(), size);
        }
    } catch (const std::bad_alloc&) {
        throw InputError(path + ": does not fit in memory");
    }
    if (std::ferror(file.get()) != 0) fail(path, "read");
    return bytes;
}

void write_file(const std::string& path, std::string_view bytes) {
    const File file = open(path, "wb", "written");
    const bool written = std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size();
    if (!written || std::fflush(file.get()) != 0) fail(path, "written");
}

void check_writable(const std::string& path, const std::vector<std::string>& inputs) {
    if (path.empty()) return;
    std::error_code ignored;
    for (const std::string& input : inputs) {
        if (fs::equivalent(path, input, ignored))
            throw InputError(path + ": is an input, and would be replaced");
    }
    const bool existed = fs::exists(fs::symlink_status(path, ignored));
    open(path, "ab", "written");
    if (!existed) fs::remove(path, ignored);
}

void check_outputs(const std::vector<std::string>& outputs, const std::vector<std::string>& inputs) {
    std::set<fs::path> taken;
    for (const std::string& path : outputs) {
        if (path.empty()) continue;
        check_writable(path, inputs);
        std::error_code error;
        const fs::path full = fs::weakly_canonical(fs::absolute(path, error), error);
        if (!error && !fs::is_other(full, error) && !taken.insert(full).second)
            throw InputError(path + ": is named for two outputs");
    }
}

} // namespace glsort::tool
