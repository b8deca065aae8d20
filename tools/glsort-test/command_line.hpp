#pragma once

#include "console.hpp"
#include "errors.hpp"
#include "options.hpp"

#include <string>
#include <vector>

namespace glsort::tool {

class Peer;

/// All of glsort-test. The first argument is the program's name. Every error ends as an exit code.
/// `bench` also times the peer, if there is one.
ExitCode run_command_line(const std::vector<std::string>& arguments, Console& console, Peer* peer = nullptr);

/// Reads options that say what to sort, such as "--key f32 --values 4". Throws InputError.
CaseOptions parse_case_options(const std::string& text);

} // namespace glsort::tool
