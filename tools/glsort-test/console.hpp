// What a command gives back: text, files and an exit code.
#pragma once

#include "common/io/input_error.hpp"

#include <functional>
#include <ostream>

namespace glsort::tool {

/// An InputError ends in `bad_input`, and a support::NoDeviceError in `no_device`.
enum class ExitCode { ok = 0, wrong_result = 1, bad_input = 2, no_device = 3 };

bool stderr_is_terminal();

/// Makes a closed pipe or a limit on file sizes fail the write, where it would end the process.
void survive_failed_writes();

/// Results go to `out`. Errors, warnings and progress go to `err`. Control characters are shown as text.
class Console {
public:
    Console(std::ostream& out, std::ostream& err, bool show_progress = false)
        : out_(out), err_(err), show_progress_(show_progress) {}

    /// Flushed at once, so that a log ends at the case that hung.
    void line(const std::string& text = "");
    void warning(const std::string& text);
    void error(const std::string& text);
    /// One line that the next output replaces.
    void progress(const std::string& text);
    /// Says that an output could not be written. A run that is otherwise right then ends with 2.
    void lose_output(const std::string& text);
    [[nodiscard]] bool lost_output() const { return lost_output_; }

private:
    void write(std::ostream& stream, const std::string& text);

    std::ostream& out_;
    std::ostream& err_;
    bool show_progress_;
    bool lost_output_ = false;
    std::size_t progress_width_ = 0;
};

/// For a command's outputs: a failure goes to `Console::lose_output`, so that the other outputs and the
/// verdict stand. Returns whether it wrote the file. An empty path is ignored.
bool save(Console& console, const std::string& path, const std::function<std::string()>& make);

} // namespace glsort::tool
