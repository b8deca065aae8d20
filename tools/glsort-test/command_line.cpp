// The only file that includes CLI11, which is slow to compile. A command is one `add_*_command` here.
#include "command_line.hpp"

#include "bench/bench.hpp"
#include "commands/compare.hpp"
#include "commands/devices.hpp"
#include "commands/sweep.hpp"
#include "inject/injection.hpp"
#include "input/option_values.hpp"
#include "support/gl/context.hpp"

#include <CLI/CLI.hpp>

#include <map>

namespace glsort::tool {
namespace {

using Command = std::function<ExitCode(Console&)>;
using Commands = std::map<const CLI::App*, Command>;

// Adds options under one heading of the help.
struct Group {
    CLI::App& app;
    const char* heading;

    CLI::Option* text(const char* name, std::string& value, const char* type, const std::string& help) const {
        const auto refuse_empty = [](const std::string& given) {
            return given.empty() ? "the value is empty" : "";
        };
        return app.add_option(name, value, help)->type_name(type)->group(heading)->check(refuse_empty);
    }
    CLI::Option* flag(const char* name, bool& value, const std::string& help) const {
        return app.add_flag(name, value, help)->group(heading);
    }
};

void add_input_options(CLI::App& app, CaseOptions& o) {
    const Group group{app, "Input"};
    group.text("--sizes", o.sizes, "LIST", "Counts, such as 1000,2^20,2^16+1,2^10..2^14,awkward");
    group.text("--dist", o.distribution, "NAME|all", list_names<support::Distribution>());
    group.text("--seed", o.seed, "N", "Gives the same input on every platform (1)");
    group.flag("--gpu-count", o.gpu_count, "Pass the count in a buffer, under a larger cap");
    group.text("--offset", o.offset, "BYTES", "Start every range this far into its buffer");
    group.flag("--own-scratch", o.own_scratch, "Let the sorter allocate its scratch");
    group.flag("--exact-buffers", o.exact_buffers, "End each buffer with its range, without guard words");
}

void add_key_options(CLI::App& app, CaseOptions& o) {
    const Group group{app, "Keys and records"};
    group.text("--key", o.key, "TYPE|all", list_names<KeyType>());
    group.text("--values", o.values, "BYTES", "A payload of 4 to 256 bytes");
    group.flag("--indices", o.indices, "Write each element's original position");
    group.flag("--descending", o.descending, "Greatest key first");
    group.text("--bits", o.bits, "BEGIN:END", "Compare only these bits, END not included");
    group.text("--segments", o.segments, "LENGTH|mixed", "Sort each segment alone");
    group.text("--keys-file", o.keys_file, "FILE", "Your own keys: .txt, .csv, .npy, or raw little-endian");
    group.text("--records", o.records, "TYPE|all",
               "Sort with a comparator: " + list_names<support::RecordType>());
}

void add_depth_options(CLI::App& app, CaseOptions& o) {
    const Group group{app, "Depth"};
    group.flag("--depth", o.depth, "Sort positions by depth");
    group.text("--positions-file", o.positions_file, "FILE", "Your own positions, as PLY");
    group.text("--camera", o.camera, "N|all", "0 to 3 (all)");
    group.text("--metric", o.metric, "NAME|all", list_names<DepthMetric>());
    group.flag("--front-to-back", o.front_to_back, "Nearest first");
    group.text("--cull", o.cull, "NAME|all", list_names<Culling>());
    group.text("--cull-margin", o.cull_margin, "X", "Widen the sides by this fraction");
    group.text("--key-bits", o.key_bits, "N", "Quantise depths to 1 to 32 bits");
    group.text("--stride", o.stride, "BYTES", "From one position to the next (12)");
    group.flag("--index-list", o.index_list, "Sort a list of vertex numbers");
}

void add_case_options(CLI::App& app, CaseOptions& options) {
    add_input_options(app, options);
    add_key_options(app, options);
    add_depth_options(app, options);
}

void add_device_choice(CLI::App& app, DeviceOptions& o) {
    const Group group{app, "Device"};
    group.text("--device", o.device, "N|NAME|all", "A number from `devices`, or part of a name");
    group.flag("--require-hardware", o.require_hardware, "Refuse software renderers");
    group.text("--require-vendor", o.require_vendor, "NAME",
               "Refuse all but this vendor: nvidia, amd, intel...");
}

void add_device_options(CLI::App& app, DeviceOptions& o) {
    add_device_choice(app, o);
    const Group group{app, "Device"};
    group.text("--path", o.path, "NAME|all", "automatic, portable, subgroup, onesweep");
    const auto turn_off = [&o] { o.hooks.single_dispatch = false; };
    app.add_flag_callback("--no-single-dispatch", turn_off, "Give small inputs the passes of large ones")
        ->group(group.heading);
}

void add_report_options(CLI::App& app, ReportOptions& o, const std::vector<std::string>& arguments) {
    o.arguments = arguments;
    Group{app, "Reports"}.text("--json", o.json_file, "FILE", "Write the devices and every case");
}

void add_devices_command(CLI::App& app, Commands& commands, const std::vector<std::string>& arguments) {
    CLI::App& command =
        *app.add_subcommand("devices", "List each device, its limits and the paths it can run");
    const auto options = std::make_shared<DevicesOptions>();
    add_device_choice(command, options->device);
    add_report_options(command, options->report, arguments);
    commands[&command] = [options](Console& console) { return run_devices(*options, console); };
}

void add_result_options(CLI::App& app, ReportOptions& o, const std::vector<std::string>& arguments) {
    add_report_options(app, o, arguments);
    const Group group{app, "Reports"};
    group.text("--junit", o.junit_file, "FILE", "Write every case for a CI server");
    group.text("--html", o.html_file, "FILE", "Write one page with each pass's result and the throughput");
}

std::shared_ptr<SweepOptions> add_sweep_options(CLI::App& command, Commands& commands,
                                                const std::vector<std::string>& arguments) {
    auto options = std::make_shared<SweepOptions>();
    const Group group{command, "Options"};
    group.flag("--features", options->features, "Try a broad list of feature combinations");
    group.text("--shard", options->shard, "K/N", "Run only part K of N of the combinations, from 1");
    group.text("--repeat", options->repeat, "N", "Sort and check each case N times, and report the median");
    group.text("--timeout", options->timeout, "SECONDS",
               "Report a hang after one sort takes this long (120)");
    group.flag("--fail-on-skip", options->fail_on_skip,
               "Exit with 1 on a skipped case or path, or a step down");
    const Group tracing{command, "Tracing"};
    tracing.flag("--check-stages", options->check_stages,
                 "Trace every sort as it runs, not only failing ones");
    tracing.text("--against", options->against, "FILE",
                 "Run a trace's cases, and compare with it pass by pass");
    tracing.text("--dump", options->dump, "DIR", "Write the input and each pass's expected and found arrays");
    tracing.text("--inject", options->device.inject, "STAGE:PASS", "Plant a fault: " + list_injections());
    add_case_options(command, options->cases);
    add_device_options(command, options->device);
    add_result_options(command, options->report, arguments);
    commands[&command] = [options](Console& console) { return run_sweep(*options, console); };
    return options;
}

void add_sweep_command(CLI::App& app, Commands& commands, const std::vector<std::string>& arguments) {
    CLI::App& command = *app.add_subcommand("sweep", "Sort, check and time a range of sizes (the default)");
    add_sweep_options(command, commands, arguments);
}

void add_record_command(CLI::App& app, Commands& commands, const std::vector<std::string>& arguments) {
    CLI::App& command = *app.add_subcommand("record", "Sweep, and write this device's pass-by-pass trace");
    const auto options = add_sweep_options(command, commands, arguments);
    Group{command, "Options"}
        .text("-o,--output", options->trace_file, "FILE", "The trace to write")
        ->required();
}

void add_compare_command(CLI::App& app, Commands& commands, const std::vector<std::string>& arguments) {
    CLI::App& command = *app.add_subcommand("compare", "Compare traces pass by pass, without a GPU");
    const auto options = std::make_shared<CompareOptions>();
    command.add_option("traces", options->files, "Two or more files from `record`")
        ->type_name("FILE")
        ->required();
    Group{command, "Options"}.flag("--fail-on-skip", options->fail_on_skip,
                                   "Exit with 1 if a trace lacks a case or a path");
    add_result_options(command, options->report, arguments);
    commands[&command] = [options](Console& console) { return run_compare(*options, console); };
}

void add_bench_command(CLI::App& app, Commands& commands, const std::vector<std::string>& arguments,
                       Peer* peer) {
    CLI::App& command = *app.add_subcommand("bench", "Time verified sorts, with a breakdown by pass");
    const auto options = std::make_shared<BenchOptions>();
    options->peer = peer;
    options->report.arguments = arguments;
    const Group group{command, "Options"};
    group.text("--repeat", options->repeat, "N", "Timed runs of each case (15)");
    group.flag("--tune", options->tune,
               "Try other tile shapes, and print the best as a row of the tuning table");
    group.text("--json", options->report.json_file, "FILE", "Write every time");
    add_case_options(command, options->cases);
    add_device_options(command, options->device);
    commands[&command] = [options](Console& console) { return run_bench(*options, console); };
}

// Without the program's name, with the default command, and reversed, as CLI11 takes them.
std::vector<std::string> arguments_to_parse(const CLI::App& app, const std::vector<std::string>& arguments) {
    std::vector<std::string> rest(arguments.begin() + (arguments.empty() ? 0 : 1), arguments.end());
    const std::string first = rest.empty() ? "--" : rest.front();
    if (first.rfind('-', 0) != 0) {
        const auto is_named = [&](const CLI::App* command) { return command->get_name() == first; };
        if (app.get_subcommands(is_named).empty()) {
            throw InputError("there is no command " + in_quotes(first) + ". Try --help.");
        }
    } else if (first != "-h" && first != "--help" && first != "--version") {
        rest.insert(rest.begin(), "sweep");
    }
    return {rest.rbegin(), rest.rend()};
}

ExitCode parse_and_run(const std::vector<std::string>& arguments, Console& console, Peer* peer) {
    CLI::App app("Checks and times glsort on this machine's OpenGL devices.", "glsort-test");
    app.set_version_flag("--version", std::string("glsort-test ") + version());
    app.footer("COMMAND --help lists a command's options.\n"
               "Exit status: 0 all right, 1 a wrong result, a difference or a hang,\n"
               "2 a bad option or file, or traces that cannot be compared, 3 no usable device.");
    app.require_subcommand(1);
    Commands commands;
    add_devices_command(app, commands, arguments);
    add_sweep_command(app, commands, arguments);
    add_record_command(app, commands, arguments);
    add_compare_command(app, commands, arguments);
    add_bench_command(app, commands, arguments, peer);
    try {
        app.parse(arguments_to_parse(app, arguments));
    } catch (const CLI::CallForVersion& request) {
        console.line(request.what());
        return ExitCode::ok;
    } catch (const CLI::Success&) {
        console.line(app.help());
        return ExitCode::ok;
    } catch (const CLI::ParseError& error) {
        throw InputError(std::string(error.what()) + ". Try --help.");
    }
    return commands.at(app.get_subcommands().front())(console);
}

} // namespace

CaseOptions parse_case_options(const std::string& text) {
    CLI::App app;
    CaseOptions options;
    add_case_options(app, options);
    const std::vector<std::string_view> words = split(text, " ");
    try {
        if (!text.empty()) app.parse(std::vector<std::string>(words.rbegin(), words.rend()));
    } catch (const CLI::Error& error) {
        throw InputError(error.what());
    }
    return options;
}

ExitCode run_command_line(const std::vector<std::string>& arguments, Console& console, Peer* peer) {
    try {
        return parse_and_run(arguments, console, peer);
    } catch (const InputError& error) {
        console.error(error.what());
        return ExitCode::bad_input;
    } catch (const support::NoDeviceError& error) {
        console.error(error.what());
        return ExitCode::no_device;
    } catch (const std::exception& error) {
        console.error(std::string("stopped by an unexpected error: ") + error.what());
        return ExitCode::wrong_result;
    }
}

} // namespace glsort::tool
