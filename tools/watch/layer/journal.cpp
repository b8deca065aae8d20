#include "watch/layer/journal.hpp"

#include "watch/layer/callers.hpp"
#include "watch/recording_json.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

namespace glsort::watch {
namespace {

std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

// The file is opened for each write, since the program may close descriptors that it does not know.
bool write_file(const std::string& path, int flags, const std::string& text) {
    const int file = open(path.c_str(), O_WRONLY | O_CLOEXEC | flags, 0666);
    const bool written =
        file >= 0 && write(file, text.data(), text.size()) == static_cast<ssize_t>(text.size());
    if (!written) std::perror(("glsort-test watch: " + path).c_str());
    if (file >= 0) close(file);
    return written;
}

} // namespace

Journal::Journal()
    : file_(variable(folder_variable) + "/" + journal_file), dump_folder_(variable(dump_variable)),
      skipped_("\n" + variable(skip_variable) + "\n") {
    if (variable(folder_variable).empty()) return;
    const int file = open((variable(folder_variable) + "/" + control_file).c_str(), O_RDWR | O_CLOEXEC);
    if (file < 0) return;
    void* memory = mmap(nullptr, sizeof(Control), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
    if (memory != MAP_FAILED) control_ = static_cast<Control*>(memory);
}

bool Journal::wants_digests() const {
    struct stat status {};
    return settings().digests && stat(file_.c_str(), &status) == 0 &&
           static_cast<std::uint64_t>(status.st_size) < max_recorded_bytes;
}

bool Journal::is_skipped(const Dispatch& dispatch) const {
    const auto lists = [&](const std::string& name) {
        return skipped_.find("\n" + name + "\n") != std::string::npos;
    };
    return lists(dispatch.program) || lists(to_hex(dispatch.shader));
}

void Journal::write(const std::string& line) const {
    if (!write_file(file_, O_APPEND, line)) __atomic_add_fetch(&control_->lost_lines, 1, __ATOMIC_RELAXED);
}

void Journal::add(const Device& device) {
    write(journal_line(device));
}

void Journal::add(const Dispatch& dispatch) {
    write(journal_line(dispatch));
}

void Journal::add(std::vector<Finding> findings) {
    std::vector<Finding> news;
    for (Finding& finding : findings) {
        const auto [known, is_new] = reaches_.emplace(finding.place, finding.reach);
        if (!is_new && known->second >= finding.reach) continue;
        known->second = finding.reach;
        finding.callers = news.empty() ? current_callers() : news.back().callers;
        news.push_back(std::move(finding));
    }
    if (!news.empty()) write(journal_line(news));
}

void Journal::mark_twin(const Dispatch& dispatch, bool is_running) {
    write(twin_journal_line(dispatch, is_running));
}

void Journal::dump(const std::string& name, const std::string& text) const {
    if (!dump_folder_.empty()) write_file(dump_folder_ + "/" + name, O_CREAT | O_TRUNC, text);
}

} // namespace glsort::watch
