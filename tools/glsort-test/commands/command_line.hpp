#pragma once

#include "console.hpp"

namespace glsort::tool {

class Peer;

/// All of glsort-test. The first argument is the program's name. Every error ends as an exit code.
/// `bench` also times the peer, if there is one.
ExitCode run_command_line(const std::vector<std::string>& arguments, Console& console, Peer* peer = nullptr);

} // namespace glsort::tool
