#include "console.hpp"

#include "common/io/files.hpp"

#include <cerrno>
#include <csignal>
#include <system_error>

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

void survive_failed_writes() {
#ifndef _WIN32
    // A program that this one starts would inherit SIG_IGN, and does not inherit a handler.
    for (const int number : {SIGPIPE, SIGXFSZ})
        std::signal(number, [](int) {});
#endif
}

void Console::line(const std::string& text) {
    if (!out_) return;
    write(out_, text);
    if (!out_)
        lose_output("the standard output cannot be written: " + std::generic_category().message(errno));
}

void Console::lose_output(const std::string& text) {
    lost_output_ = true;
    error(text);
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
    const std::string shown = printable(text).substr(0, 79);
    err_ << '\r' << std::string(progress_width_, ' ') << '\r' << shown << std::flush;
    progress_width_ = shown.size();
}

void Console::write(std::ostream& stream, const std::string& text) {
    if (progress_width_ != 0) progress("");
    stream << printable(text, "\n\t") << '\n' << std::flush;
}

bool save(Console& console, const std::string& path, const std::function<std::string()>& make) {
    if (path.empty()) return false;
    try {
        write_file(path, make());
        return true;
    } catch (const InputError& error) {
        console.lose_output(error.what());
    } catch (const std::bad_alloc&) {
        console.lose_output(path + ": cannot be written: the host ran out of memory");
    }
    return false;
}

} // namespace glsort::tool
