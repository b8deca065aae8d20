// The bytes and lines of a PLY file, read a block at a time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

namespace ply {

class Input {
public:
    explicit Input(std::istream& stream);

    [[nodiscard]] std::uint64_t bytes_left() const { return unread_ + (buffer_.size() - next_); }

    /// The next `count` bytes, or fewer at the end of the file. Valid until the next call.
    std::string_view peek(std::size_t count) {
        if (buffer_.size() - next_ < count) refill(count);
        return std::string_view(buffer_).substr(next_, count);
    }
    std::string_view take(std::size_t count) {
        const std::string_view bytes = peek(count);
        next_ += bytes.size();
        return bytes;
    }

    /// The words of the next line that has any, or none at the end of the file. Valid until the next call.
    const std::vector<std::string_view>& take_words();
    /// For files whose lines end in a lone carriage return.
    void end_lines_with(char line_end) { line_end_ = line_end; }
    /// Throws `Error` with the number of the line last taken.
    [[noreturn]] void fail_on_line(const std::string& message) const;

private:
    void refill(std::size_t count);
    std::string_view take_line();

    std::istream& stream_;
    std::uint64_t unread_ = 0;
    std::string buffer_;
    std::size_t next_ = 0;
    char line_end_ = '\n';
    std::uint64_t line_number_ = 0;
    std::vector<std::string_view> words_;
};

/// White space, and the end-of-file mark of DOS editors.
inline constexpr std::string_view blanks = " \t\r\n\v\f\x1a";

/// In quotes, shortened and printable, for a message.
std::string quote(std::string_view text);

} // namespace ply
