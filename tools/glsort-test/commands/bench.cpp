#include "commands/commands.hpp"

#include "bench/bench.hpp"
#include "simulation.hpp"

namespace glsort::tool {

Command bench_command(const Arguments& arguments, Peer* peer) {
    const auto options = std::make_shared<BenchOptions>();
    options->peer = peer;
    options->report.arguments = arguments;
    Command command{"bench", "Time verified sorts, with a breakdown by pass", [options](Console& console) {
                        return (is_simulating() ? count_instructions : run_bench)(*options, console);
                    }};
    const OptionGroup group{command};
    group.text("--repeat", options->repeat, "N", "Timed runs of each case (15)");
    group.flag("--tune", options->tune,
               "Try other tile shapes, and print the best as lines for the policies");
    group.text("--json", options->report.json_file, "FILE", "Write every time");
    const OptionGroup scenes{command, "A renderer's frames"};
    scenes.text("--scene", options->scenes.names, "NAMES",
                "splats, room, background, ties or all, in place of --dist");
    scenes.text("--splats-file", options->scenes.splats_file, "FILE",
                "Positions in place of the generated splats");
    scenes.text("--room-file", options->scenes.room_file, "FILE", "Positions in place of the generated room");
    scenes.text("--turn", options->scenes.turn, "DEGREES", "How far the camera moves between runs (137)");
    scenes.text("--fov", options->scenes.fov, "DEGREES", "The camera's vertical field of view (60)");
    add_case_options(command, options->cases);
    add_device_options(command, options->device);
    return command;
}

} // namespace glsort::tool
