#include "console.hpp"

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace glsort::tool {

bool stderr_is_terminal() {
#ifdef _WIN32
    return _isatty(2) != 0;
#else
    return isatty(STDERR_FILENO) != 0;
#endif
}

void Console::line(const std::string& text) {
    write(out_, text);
}

void Console::warning(const std::string& text) {
    write(err_, "glsort-test: warning: " + text);
}

void Console::error(const std::string& text) {
    write(err_, "glsort-test: " + text);
}

void Console::progress(const std::string& text) {
    if (!show_progress_) return;
    // A line that wrapped could not be taken back.
    const std::string shown = text.substr(0, 79);
    err_ << '\r' << std::string(progress_width_, ' ') << '\r' << shown << std::flush;
    progress_width_ = shown.size();
}

void Console::write(std::ostream& stream, const std::string& text) {
    if (progress_width_ != 0) progress("");
    stream << text << '\n' << std::flush;
}

} // namespace glsort::tool
