#include "common/io/ply_input.hpp"

#include "common/io/ply.hpp"

#include <algorithm>
#include <istream>

namespace ply {
namespace {

constexpr std::size_t block_bytes = std::size_t{1} << 16;
// Bounds the search for a line's end in a file that is not text after all.
constexpr std::size_t max_line_bytes = std::size_t{1} << 20;

} // namespace

Input::Input(std::istream& stream) : stream_(stream) {
    const std::streamoff start = stream.tellg();
    const std::streamoff end = stream.seekg(0, std::ios::end).tellg();
    if (start < 0 || end < start || !stream.seekg(start)) {
        throw Error("cannot find the file's size: save it as an ordinary file first");
    }
    unread_ = static_cast<std::uint64_t>(end - start);
}

void Input::refill(std::size_t count) {
    if (unread_ == 0) return;
    buffer_.erase(0, next_);
    next_ = 0;
    const std::size_t kept = buffer_.size();
    const auto added = static_cast<std::size_t>(std::min<std::uint64_t>(unread_, count + block_bytes));
    buffer_.resize(kept + added);
    if (!stream_.read(&buffer_[kept], static_cast<std::streamsize>(added))) throw Error("reading failed");
    unread_ -= added;
}

std::string_view Input::take_line() {
    ++line_number_;
    for (std::size_t window = 1024; window <= max_line_bytes; window *= 2) {
        const std::string_view ahead = peek(window);
        const std::size_t end = ahead.find(line_end_);
        if (end != std::string_view::npos) return take(end + 1);
        if (ahead.size() < window) return take(ahead.size());
    }
    fail_on_line("no end of line within 1 MiB, so this is not text");
}

const std::vector<std::string_view>& Input::take_words() {
    words_.clear();
    while (words_.empty() && bytes_left() > 0) {
        const std::string_view line = take_line();
        for (std::size_t begin = line.find_first_not_of(blanks); begin != std::string_view::npos;) {
            const std::size_t end = line.find_first_of(blanks, begin);
            words_.push_back(line.substr(begin, end - begin));
            begin = line.find_first_not_of(blanks, end);
        }
    }
    return words_;
}

void Input::fail_on_line(const std::string& message) const {
    throw Error("line " + std::to_string(line_number_) + ": " + message);
}

std::string quote(std::string_view text) {
    constexpr std::size_t max_length = 32;
    std::string shown(text.substr(0, max_length));
    std::replace_if(
        shown.begin(), shown.end(), [](char c) { return c < ' ' || c > '~'; }, '?');
    return '"' + shown + (text.size() > max_length ? "...\"" : "\"");
}

} // namespace ply
