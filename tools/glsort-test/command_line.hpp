#pragma once

#include "console.hpp"
#include "errors.hpp"

#include <string>
#include <vector>

namespace glsort::tool {

/// All of glsort-test. The first argument is the program's name. Every error ends as an exit code.
ExitCode run_command_line(const std::vector<std::string>& arguments, Console& console);

} // namespace glsort::tool
