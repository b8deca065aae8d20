// `glsort-test bench`, with CUB timed on the same input beside each sort.
#include "commands/command_line.hpp"
#include "cub_peer.hpp"

#include <iostream>

int main(int argc, char** argv) {
    std::vector<std::string> arguments(argv, argv + argc);
    arguments.insert(arguments.begin() + 1, "bench");
    glsort::cub_bench::CubPeer cub;
    glsort::tool::Console console(std::cout, std::cerr, glsort::tool::stderr_is_terminal());
    return static_cast<int>(glsort::tool::run_command_line(arguments, console, &cub));
}
