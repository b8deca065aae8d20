#include "whole_file.hpp"

#include <cerrno>
#include <cstdio>
#include <memory>
#include <optional>
#include <random>
#include <string>

#ifndef _WIN32
#include <unistd.h>
#endif

namespace whole_file {
namespace {

namespace fs = std::filesystem;

void require(bool done) {
    if (!done) throw std::system_error(errno, std::generic_category());
}

struct Closer {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, Closer>;

File open_to_append(const fs::path& path) {
    File file(std::fopen(path.string().c_str(), "ab"));
    require(file != nullptr);
    return file;
}

void put(const File& file, std::string_view bytes) {
    require(bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size());
    require(std::fflush(file.get()) == 0);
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
        require(fsync(fileno(file_.get())) == 0 || errno == EINVAL);
#endif
        require(std::fclose(file_.release()) == 0);
        fs::rename(path_, target_);
    }

private:
    fs::path target_;
    fs::path path_;
    File file_;
};

} // namespace

void write(const fs::path& file, std::string_view bytes) {
    if (const auto target = name_to_replace(file)) return Draft(*target).publish(bytes);
    put(open_to_append(file), bytes);
}

void check(const fs::path& file) {
    // Opening a pipe would tell its reader that the data had ended.
    if (const auto target = name_to_replace(file)) const Draft trial(*target);
}

} // namespace whole_file
