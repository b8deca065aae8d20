#include "arguments.hpp"

#include "common/io/text.hpp"
#include "image.hpp"

#include <CLI/CLI.hpp>

#include <cmath>
#include <cstdlib>
#include <map>

namespace viewer {
namespace {

// CLI::Range lets NaN through.
CLI::Validator between(float low, float high) {
    const auto is_number = [](const std::string& text) {
        return std::isnan(std::strtof(text.c_str(), nullptr)) ? text + " is not a number" : std::string();
    };
    return CLI::Range(low, high) & CLI::Validator(is_number, "");
}

// The word after --screenshot is too easily the scan itself.
std::string spares_other_data(const std::string& file) {
    return holds_other_data(file) ? file + " exists and is no PNG file, so it is not replaced" : "";
}

} // namespace

std::optional<int> parse_arguments(int argc, char** argv, Arguments& arguments) {
    const std::map<std::string, Up> axes{
        {"auto", Up::automatic}, {"y", Up::y}, {"z", Up::z}, {"-y", Up::minus_y}, {"-z", Up::minus_z}};
    std::string up = "auto";
    OrbitCamera& camera = arguments.camera;

    CLI::App app("Shows points or Gaussian splats, culled and depth-sorted by glsort in every frame.");
    app.failure_message([](const CLI::App* /*app*/, const CLI::Error& error) {
        return glsort::printable(error.what()) + "\nRun with --help for more information.\n";
    });
    app.footer("Drag to orbit, and scroll to zoom. S turns sorting off and on. Escape quits.");
    app.option_defaults()->always_capture_default();
    CLI::Option* file =
        app.add_option("files", arguments.files, "PLY or .splat files, shown as one scene")->default_str("");
    app.add_option("--points", arguments.points, "Points to generate, without a file")
        ->check(CLI::Range(1, 100000000))
        ->excludes(file);
    app.add_option("--screenshot", arguments.screenshot, "Write one frame to this PNG file, and quit")
        ->check(spares_other_data);
    app.add_flag("--unsorted", arguments.unsorted, "Start with sorting off");
    app.add_option("--width", arguments.width, "In pixels")->check(CLI::Range(1, 16384));
    app.add_option("--height", arguments.height, "In pixels")->check(CLI::Range(1, 16384));
    app.add_option("--yaw", camera.yaw, "In degrees")->check(between(-360, 360));
    app.add_option("--pitch", camera.pitch, "In degrees")
        ->check(between(-OrbitCamera::max_pitch, OrbitCamera::max_pitch));
    app.add_option("--distance", camera.distance, "From the cloud's centre, in radii")
        ->check(between(OrbitCamera::min_distance, OrbitCamera::max_distance));
    app.add_option("--up", up, "The files' axis that points up, as in --up=-y")
        ->check(CLI::IsMember(axes))
        ->needs(file);
    app.add_option("--disc-scale", arguments.disc_scale, "Multiplies the size of each point or splat")
        ->check(between(0.01F, 100));
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : exit_bad_input;
    }
    arguments.up = axes.at(up);
    return std::nullopt;
}

} // namespace viewer
