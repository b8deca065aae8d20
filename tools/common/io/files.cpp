#include "common/io/files.hpp"

#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <random>
#include <set>
#include <system_error>

#ifndef _WIN32
#include <unistd.h>
#endif

namespace glsort::tool {
namespace {

namespace fs = std::filesystem;

struct FileCloser {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, FileCloser>;

[[noreturn]] void fail_to_read(const std::string& path) {
    throw InputError(path + ": cannot be read: " + std::generic_category().message(errno));
}

void refuse_directory(const std::string& path) {
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) throw InputError(path + ": is a directory, not a file");
}

void check_errno(bool done) {
    if (!done) throw std::system_error(errno, std::generic_category());
}

File open_to_append(const fs::path& path) {
    File file(std::fopen(path.string().c_str(), "ab"));
    check_errno(file != nullptr);
    return file;
}

void put(const File& file, std::string_view bytes) {
    check_errno(bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size());
    check_errno(std::fflush(file.get()) == 0);
}

// The name to replace, or none for a stream.
std::optional<fs::path> name_to_replace(fs::path path) {
    std::error_code ignored;
    if (fs::is_other(path, ignored)) return std::nullopt;
    for (int links = 0; fs::is_symlink(path, ignored); ++links) {
        if (links == 40)
            throw std::system_error(std::make_error_code(std::errc::too_many_symbolic_link_levels));
        // Such a link stands for a descriptor, whose owner would go on writing to the old file.
        if (fs::canonical(fs::absolute(path).parent_path()).string().find("/proc/") == 0) return std::nullopt;
        path = path.parent_path() / fs::read_symlink(path);
    }
    return path;
}

// A new file beside `target`, which is removed unless it takes that one's place.
class Draft {
public:
    explicit Draft(const fs::path& target)
        : target_(target),
          path_(target.parent_path() / (".glsort-" + std::to_string(std::random_device{}()) + ".part")) {
        // A rename would get past the file's own permissions.
        if (fs::exists(target)) open_to_append(target);
        file_ = open_to_append(path_);
    }
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft() {
        file_.reset();
        std::error_code ignored;
        fs::remove(path_, ignored);
    }

    void publish(std::string_view bytes) {
        std::error_code ignored; // Not every file system has permissions.
        if (fs::exists(target_)) fs::permissions(path_, fs::status(target_).permissions(), ignored);
        put(file_, bytes);
#ifndef _WIN32
        // A hung GPU often ends in a power cycle.
        check_errno(fsync(fileno(file_.get())) == 0 || errno == EINVAL);
#endif
        check_errno(std::fclose(file_.release()) == 0);
        fs::rename(path_, target_);
    }

private:
    fs::path target_;
    fs::path path_;
    File file_;
};

template <class Write>
void try_writing(const std::string& path, Write write) {
    refuse_directory(path);
    try {
        write();
    } catch (const std::system_error& error) {
        throw InputError(path + ": cannot be written: " + error.code().message());
    }
}

} // namespace

std::string read_file(const std::string& path, std::uint64_t max_bytes) {
    std::error_code no_size;
    // A device such as /dev/urandom has no end.
    if (fs::is_character_file(path, no_size)) throw InputError(path + ": is a device, not a file");
    refuse_directory(path);
    const File file(std::fopen(path.c_str(), "rb"));
    if (!file) fail_to_read(path);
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
    if (std::ferror(file.get()) != 0) fail_to_read(path);
    return bytes;
}

void write_file(const std::string& path, std::string_view bytes) {
    try_writing(path, [&] {
        if (const auto target = name_to_replace(path)) return Draft(*target).publish(bytes);
        put(open_to_append(path), bytes);
    });
}

void check_writable(const std::string& path, const std::vector<std::string>& inputs) {
    if (path.empty()) return;
    std::error_code ignored;
    for (const std::string& input : inputs) {
        if (fs::equivalent(path, input, ignored))
            throw InputError(path + ": is an input, and would be replaced");
    }
    try_writing(path, [&] {
        // Opening a pipe would tell its reader that the data had ended.
        if (const auto target = name_to_replace(path)) const Draft trial(*target);
    });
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
