// The only file that includes CLI11, which is slow to compile.
#include "commands/command_line.hpp"

#include "commands/commands.hpp"
#include "common/gl/buffer.hpp"
#include "common/gl/context.hpp"
#include "common/io/text.hpp"
#include "watch/command/commands.hpp"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <system_error>

namespace glsort::tool {
namespace {

// A new command is one line here.
std::vector<Command> all_commands(const Arguments& arguments, Peer* peer) {
    return {
        devices_command(arguments),
        qualify_command(),
        sweep_command(arguments),
        record_command(arguments),
        compare_command(arguments),
        bench_command(arguments, peer),
        watch_command(),
    };
}

CLI::Option* declare(CLI::App& app, const Option& option) {
    if (option.form.empty())
        return app
            .add_flag_callback(
                option.name, [&option] { option.take(""); }, option.help)
            ->group(option.heading);
    if (!starts_with(option.name, "-")) {
        const auto take_each = [&option](const Arguments& values) {
            std::for_each(values.begin(), values.end(), option.take);
        };
        return app.add_option_function<Arguments>(option.name, take_each, option.help)
            ->type_name(option.form);
    }
    const auto refuse_empty = [](const std::string& given) {
        return given.empty() ? "the value is empty" : "";
    };
    return app.add_option_function<std::string>(option.name, option.take, option.help)
        ->type_name(option.form)
        ->group(option.heading)
        ->check(refuse_empty);
}

// Null if the arguments ask for the help or the version. It puts in the default command's name.
const Command* find_command(const std::vector<Command>& commands, Arguments& words) {
    const std::string first = words.empty() ? "--" : words.front();
    if (first == "-h" || first == "--help" || first == "--version") return nullptr;
    if (starts_with(first, "-")) words.insert(words.begin(), "sweep");
    for (const Command& command : commands) {
        if (command.name == words.front()) return &command;
    }
    throw InputError("there is no command " + in_quotes(first) + ". Try --help.");
}

ExitCode parse_and_run(const std::vector<std::string>& arguments, Console& console, Peer* peer) {
    CLI::App app("Checks and times glsort on this machine's OpenGL devices.", "glsort-test");
    app.set_version_flag("--version", std::string("glsort-test ") + version());
    app.footer("COMMAND --help lists a command's options.\n"
               "Exit status: 0 all right, 1 a wrong result, a difference or a hang,\n"
               "2 a bad option or file, too little memory, or traces that cannot be compared,\n"
               "3 no usable device.");
    app.require_subcommand(1);
    const std::vector<Command> commands = all_commands(arguments, peer);
    for (const Command& command : commands) {
        CLI::App& subcommand = *app.add_subcommand(command.name, command.summary);
        for (const Option& option : command.options)
            declare(subcommand, option)->required(option.required);
    }

    Arguments words(arguments.begin() + (arguments.empty() ? 0 : 1), arguments.end());
    const Command* const command = find_command(commands, words);
    const auto dashes = std::find(words.begin(), words.end(), "--");
    if (command != nullptr && command->passed_on != nullptr && dashes != words.end()) {
        command->passed_on->assign(dashes + 1, words.end());
        words.erase(dashes, words.end());
    }
    try {
        app.parse(Arguments(words.rbegin(), words.rend()));
    } catch (const CLI::CallForVersion& request) {
        console.line(request.what());
        return ExitCode::ok;
    } catch (const CLI::Success&) {
        console.line(app.help());
        return ExitCode::ok;
    } catch (const CLI::ParseError& error) {
        throw InputError(std::string(error.what()) + ". Try --help.");
    }
    return command->run(console);
}

} // namespace

ExitCode run_command_line(const std::vector<std::string>& arguments, Console& console, Peer* peer) {
    survive_failed_writes();
    try {
        const ExitCode code = parse_and_run(arguments, console, peer);
        return code == ExitCode::ok && console.lost_output() ? ExitCode::bad_input : code;
    } catch (const InputError& error) {
        console.error(error.what());
        return ExitCode::bad_input;
    } catch (const support::NoDeviceError& error) {
        console.error(error.what());
        return ExitCode::no_device;
    } catch (const std::bad_alloc&) {
        console.error("the host ran out of memory");
        return ExitCode::bad_input;
    } catch (const support::OutOfMemoryError& error) {
        console.error(error.what());
        return ExitCode::bad_input;
    } catch (const std::exception& error) {
        const auto* from_system = dynamic_cast<const std::system_error*>(&error);
        if (from_system != nullptr && from_system->code() == std::errc::resource_unavailable_try_again) {
            console.error("the host has too little memory, or too many threads, to start another thread");
            return ExitCode::bad_input;
        }
        console.error(std::string("stopped by an unexpected error: ") + error.what());
        return ExitCode::wrong_result;
    }
}

} // namespace glsort::tool
