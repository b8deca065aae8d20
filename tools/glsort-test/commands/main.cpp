#include "commands/command_line.hpp"

#include <iostream>

int main(int argc, char** argv) {
    glsort::tool::Console console(std::cout, std::cerr, glsort::tool::stderr_is_terminal());
    return static_cast<int>(glsort::tool::run_command_line({argv, argv + argc}, console));
}
