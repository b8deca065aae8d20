#include "common/io/files.hpp"
#include "report/junit.hpp"
#include "simulation.hpp"
#include "watch/command/commands.hpp"
#include "watch/command/counts.hpp"
#include "watch/command/launch.hpp"
#include "watch/command/run_file.hpp"

#include <fmt/format.h>

#include <filesystem>

namespace glsort::tool {
namespace {

using support::Verdict;
using watch::Finding;

struct WatchOptions {
    LaunchOptions launch;
    std::string recording_file;
    ReportOptions report;
    bool fail_on_skip = false;
};

constexpr const char* no_dispatch = "No compute dispatch was seen. The program must reach OpenGL through a "
                                    "shared libGL, libOpenGL or libEGL, and keep LD_PRELOAD.";

std::uint64_t checked_dispatches(const WatchedRun& run) {
    std::uint64_t count = 0;
    for (const WatchedProgram& program : run.programs)
        count += program.unchecked.empty() ? program.dispatches : 0;
    return count;
}

std::string title_of(const Finding& finding) {
    const std::map<std::string, std::string> titles{{"race", "Race in shared memory"},
                                                    {"unwritten-read", "Read of unwritten shared memory"},
                                                    {"out-of-bounds", "Access out of bounds"},
                                                    {"missing-barrier", "Missing glMemoryBarrier"}};
    const auto title = titles.find(finding.kind);
    return fmt::format("{}, {} dispatch {}", title == titles.end() ? finding.kind : title->second,
                       finding.kind == "missing-barrier" ? "after" : "in", finding.dispatch);
}

std::string sentence_of(const Finding& finding) {
    return (finding.kind == "missing-barrier" ? "" : finding.program + ", ") + finding.message + ".";
}

std::string quotes_of(const Finding& finding) {
    std::size_t width = 0;
    for (const watch::Quote& quote : finding.lines)
        width = std::max(width, fmt::formatted_size("{}:{}", quote.program, quote.line));
    std::string text;
    for (const watch::Quote& quote : finding.lines)
        text += fmt::format("    {:>{}} | {}\n", fmt::format("{}:{}", quote.program, quote.line), width,
                            quote.text);
    return text;
}

std::string verdict_of(const WatchedRun& run) {
    if (!run.findings.empty()) return "FAULTY";
    if (!run.failure.empty()) return "PROGRAM FAILED";
    if (run.dispatch_count == 0) return "NO DISPATCH";
    if (checked_dispatches(run) == 0) return "UNCHECKED";
    return checked_dispatches(run) == run.dispatch_count ? "CLEAN" : "PARTLY CHECKED";
}

void print(const WatchedRun& run, Console& console) {
    if (!run.devices.empty())
        console.line("\nWatched " + dispatches(run.dispatch_count) + " on " + run.device_names());
    console.line();
    for (const Finding& finding : run.findings)
        console.line(
            fmt::format("{}\n  {}\n{}", title_of(finding), sentence_of(finding), quotes_of(finding)));
    for (const WatchedProgram& program : run.programs) {
        if (program.unchecked.empty()) continue;
        console.line(fmt::format("Unchecked: {}, in {}: {}", program.name, dispatches(program.dispatches),
                                 program.unchecked));
    }
    if (!run.failure.empty()) console.line("The program " + run.failure + ".");
    if (run.dispatch_count == 0) console.line(no_dispatch);
    console.line(fmt::format("{}: {}, {} of {} checked", verdict_of(run), findings(run.findings.size()),
                             checked_dispatches(run), dispatches(run.dispatch_count)));
}

/// A case for the run, one for each finding, and one for each program that has none.
Suite suite_of(const WatchedRun& run) {
    const std::string failure = !run.failure.empty()      ? "The program " + run.failure + "."
                                : run.dispatch_count == 0 ? no_dispatch
                                                          : "";
    Suite suite{"watch " + run.command.front(),
                {{"the program runs", failure.empty() ? Verdict::passed : Verdict::failed, failure}}};
    for (const Finding& finding : run.findings) {
        std::string name = finding.program + ": " + finding.kind;
        for (const watch::Quote& quote : finding.lines)
            name += ", " + quote.where();
        suite.cases.push_back(
            {name, Verdict::failed, title_of(finding) + ": " + sentence_of(finding), quotes_of(finding)});
    }
    for (const WatchedProgram& program : run.programs) {
        const auto is_its_own = [&](const Finding& finding) { return finding.program == program.name; };
        if (!program.unchecked.empty()) {
            suite.cases.push_back({program.name + ": unchecked", Verdict::skipped, program.unchecked});
        } else if (std::none_of(run.findings.begin(), run.findings.end(), is_its_own)) {
            suite.cases.push_back({program.name, Verdict::passed, ""});
        }
    }
    return suite;
}

ExitCode run_watch(WatchOptions options, Console& console) {
    const std::vector<std::string>& command = options.launch.command;
    if (command.empty())
        throw InputError("watch needs a program: glsort-test watch [OPTION...] -- PROGRAM [ARGUMENT...]");
    // Any of its words may name a file that it needs.
    check_outputs({options.recording_file, options.report.json_file, options.report.junit_file}, command);
    if (const std::string& folder = options.launch.dump_folder; !folder.empty()) {
        std::error_code error;
        std::filesystem::create_directories(folder, error);
        if (error) throw InputError(folder + ": " + error.message());
    }
    options.launch.digests = !options.recording_file.empty();

    const WatchedRun run = launch(options.launch);
    print(run, console);
    // An empty recording must not replace one that is of use.
    if (options.launch.digests && run.dispatches.empty()) {
        console.lose_output(options.recording_file + ": not written, since no dispatch has digests");
    } else if (save(console, options.recording_file, [&] { return encode_recording(run); }) &&
               run.dispatches.size() != run.dispatch_count) {
        console.warning(fmt::format("{} has digests for only {} of {}", options.recording_file,
                                    run.dispatches.size(), dispatches(run.dispatch_count)));
    }
    save(console, options.report.json_file, [&] { return to_json(run, verdict_of(run)); });
    save(console, options.report.junit_file, [&] { return to_junit("watch", {suite_of(run)}); });

    if (!run.findings.empty() || !run.failure.empty()) return ExitCode::wrong_result;
    if (run.dispatch_count == 0) return ExitCode::bad_input;
    const bool skipped = checked_dispatches(run) != run.dispatch_count;
    return skipped && options.fail_on_skip ? ExitCode::wrong_result : ExitCode::ok;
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
    group.text("--dump", options->launch.dump_folder, "DIR", "Write the GLSL that checks each shader");
    add_simulate_option(group);
    const OptionGroup reports{command, "Reports"};
    reports.text("--json", options->report.json_file, "FILE", "Write the findings and the programs");
    reports.text("--junit", options->report.junit_file, "FILE", "Write them for a CI server");
    return command;
}

} // namespace glsort::tool
