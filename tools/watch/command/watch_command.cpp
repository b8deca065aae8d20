#include "common/io/files.hpp"
#include "common/io/text.hpp"
#include "simulation.hpp"
#include "watch/command/commands.hpp"
#include "watch/command/counts.hpp"
#include "watch/command/faults.hpp"
#include "watch/command/launch.hpp"
#include "watch/command/run_file.hpp"
#include "watch/command/run_text.hpp"
#include "watch/command/suppressions.hpp"
#include "watch/command/symbols.hpp"

#include <fmt/format.h>

#include <filesystem>

namespace glsort::tool {
namespace {

struct WatchOptions {
    LaunchOptions launch;
    std::string recording_file;
    std::string suppressions_file;
    std::string new_suppressions_file;
    ReportOptions report;
    bool fail_on_skip = false;
    bool fail_on_warning = false;
};

/// Prints each finding as it comes.
WatchedRun watch_program(const WatchOptions& options, Suppressions& suppressions, Console& console) {
    Faults faults;
    Faults suppressed;
    bool has_failed = false;
    WatchedRun run = launch(options.launch, [&](std::vector<watch::Finding> findings) {
        for (watch::Finding& finding : findings) {
            const bool is_hidden = suppressions.hide(finding);
            suppressions.note(finding);
            if (finding.may_follow && has_failed) {
                finding.is_warning = true;
                finding.title += ", which may follow from a fault above";
            }
            has_failed = has_failed || (!is_hidden && !finding.is_warning && !finding.may_follow);
            if (!is_hidden) look_up(finding.callers);
            (is_hidden ? suppressed : faults).add(finding);
        }
        for (const watch::Finding& finding : faults.take_new())
            print(finding, console);
    });
    for (watch::Finding& finding : faults.grown()) {
        finding.title += ", with what later dispatches showed";
        print(finding, console);
    }
    for (watch::Finding& finding : faults.all())
        (finding.is_warning && !options.fail_on_warning ? run.warnings : run.findings)
            .push_back(std::move(finding));
    run.suppressed = suppressed.all().size();
    return run;
}

ExitCode exit_code_of(const WatchedRun& run, bool fail_on_skip) {
    if (!run.findings.empty()) return ExitCode::wrong_result;
    if (!run.failure.empty()) return run.died_in_twin() ? ExitCode::bad_input : ExitCode::wrong_result;
    if (fail_on_skip && run.checked_dispatches() != run.dispatch_count) return ExitCode::wrong_result;
    return run.checked_dispatches() == 0 ? ExitCode::bad_input : ExitCode::ok;
}

ExitCode run_watch(WatchOptions options, Console& console) {
    const std::vector<std::string>& command = options.launch.command;
    if (command.empty())
        throw InputError("watch needs a program: glsort-test watch [OPTION...] -- PROGRAM [ARGUMENT...]");
    // Any of its words may name a file that it needs.
    check_outputs({options.recording_file, options.report.json_file, options.report.junit_file,
                   options.new_suppressions_file},
                  command);
    Suppressions suppressions;
    if (!options.suppressions_file.empty()) {
        check_outputs({options.recording_file, options.report.json_file, options.report.junit_file},
                      {options.suppressions_file});
        suppressions =
            parse_file(options.suppressions_file, [](const std::string& text) { return Suppressions(text); });
    }
    if (const std::string& folder = options.launch.dump_folder; !folder.empty()) {
        std::error_code error;
        std::filesystem::create_directories(folder, error);
        if (error) throw InputError(folder + ": " + error.message());
    }
    options.launch.settings.digests = !options.recording_file.empty();

    const WatchedRun run = watch_program(options, suppressions, console);
    print_summary(run, console);
    // An empty recording must not replace one that is of use.
    if (options.launch.settings.digests && run.dispatches.empty()) {
        console.lose_output(options.recording_file + ": not written, since no dispatch has digests");
    } else if (save(console, options.recording_file, [&] { return encode_recording(run); }) &&
               run.dispatches.size() != run.dispatch_count) {
        console.warning(fmt::format("{} has digests for only {} of {}", options.recording_file,
                                    run.dispatches.size(), dispatches(run.dispatch_count)));
    }
    save(console, options.report.json_file, [&] { return to_json(run); });
    save(console, options.report.junit_file, [&] { return to_junit("watch", {suite_of(run)}); });
    save(console, options.new_suppressions_file, [&] { return suppressions.text(); });
    return exit_code_of(run, options.fail_on_skip);
}

void add_limit(const OptionGroup& group, const std::string& name, std::uint64_t& value, NumberRange range,
               const std::string& help) {
    group.add(name, "N", help, [name, &value, range](const std::string& given) {
        const auto number = range.read(given);
        if (!number) throw InputError(name + " takes " + range.describe() + ", not " + in_quotes(given));
        value = *number;
    });
}

} // namespace

Command watch_command() {
    const auto options = std::make_shared<WatchOptions>();
    Command command{"watch",
                    "Check another program's compute shaders: watch [OPTION...] -- PROGRAM [ARGUMENT...]",
                    [options](Console& console) { return run_watch(*options, console); }};
    command.passed_on = &options->launch.command;
    const OptionGroup group{command};
    group.text("-o,--output", options->recording_file, "FILE",
               "Record what each dispatch read and wrote, for `compare`");
    group.flag("--fail-on-skip", options->fail_on_skip, "Exit with 1 if a dispatch was not checked");
    group.flag("--fail-on-warning", options->fail_on_warning, "Count warnings as findings");
    group.text("--suppressions", options->suppressions_file, "FILE",
               "Accept the findings that this file lists");
    group.text("--write-suppressions", options->new_suppressions_file, "FILE",
               "Write such a file, with this run's findings added");
    group.text("--dump", options->launch.dump_folder, "DIR", "Write the GLSL that checks each shader");
    add_simulate_option(group);
    const OptionGroup limits{command, "Limits"};
    watch::Settings& settings = options->launch.settings;
    add_limit(limits, "--frames", settings.frames, {1, UINT32_MAX},
              "End the program once it has shown N frames");
    add_limit(limits, "--dispatches-per-program", settings.dispatches_per_program, {1, UINT32_MAX},
              "Check only the first N dispatches of each GL program");
    add_limit(limits, "--memory", settings.memory_mib, {1, 1 << 20},
              "Take about N MiB at most to check a dispatch (default: 2048)");
    limits.add(
        "--skip", "SHADER", "Leave a shader unchecked, by its label or its digest. It may be repeated",
        [&skipped = options->launch.skipped_shaders](const std::string& name) { skipped.push_back(name); });
    const OptionGroup reports{command, "Reports"};
    reports.text("--json", options->report.json_file, "FILE", "Write the findings and the programs");
    reports.text("--junit", options->report.junit_file, "FILE", "Write them for a CI server");
    return command;
}

} // namespace glsort::tool
