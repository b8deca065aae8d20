#pragma once

#include "commands/command.hpp"

namespace glsort::tool {

Command watch_command();

/// Whether a file claims to be a recording of `watch`.
bool is_recording(std::string_view bytes);

/// `compare`, for recordings of `watch`. `first` holds the bytes of the first file.
ExitCode compare_recordings(const std::string& first, const std::vector<std::string>& files,
                            const ReportOptions& report, bool fail_on_skip, Console& console);

} // namespace glsort::tool
