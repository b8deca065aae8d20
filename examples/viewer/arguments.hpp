#pragma once

#include "camera.hpp"
#include "cloud.hpp"

#include <optional>
#include <string>
#include <vector>

namespace viewer {

inline constexpr int exit_failed = 1;
inline constexpr int exit_bad_input = 2;
inline constexpr int exit_no_device = 3;

struct Arguments {
    std::vector<std::string> files;
    std::string screenshot;
    std::size_t points = 200000;
    int width = 1280;
    int height = 800;
    OrbitCamera camera;
    Up up = Up::automatic;
    float disc_scale = 1;
    bool unsorted = false;
};

/// Gives an exit status if it has printed the help or an error.
std::optional<int> parse_arguments(int argc, char** argv, Arguments& arguments);

} // namespace viewer
