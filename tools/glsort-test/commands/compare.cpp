#include "commands/commands.hpp"

#include "common/io/files.hpp"
#include "report/comparison_lines.hpp"
#include "trace/trace_file.hpp"
#include "watch/command/commands.hpp"

namespace glsort::tool {
namespace {

struct CompareOptions {
    std::vector<std::string> files;
    ReportOptions report;
    bool fail_on_skip = false;
};

ExitCode run_compare(const CompareOptions& options, Console& console) {
    check_report_files(options.report, options.files);
    Traces sides;
    for (const std::string& file : options.files) {
        const std::string bytes = read_file(file, max_trace_bytes);
        if (sides.empty() && is_recording(bytes))
            return compare_recordings(bytes, options.files, options.report, options.fail_on_skip, console);
        for (DeviceTrace& device : decode_traces(bytes, file))
            sides.push_back(std::move(device));
    }
    if (sides.size() < 2)
        throw InputError("compare needs two traces or more, or one that holds several devices");

    Report report{"compare", options.report.arguments, {}};
    report.comparison = compare(std::move(sides));
    print_comparison(console, *report.comparison);
    write_reports(report, options.report, console);
    return verdict_of(*report.comparison, options.fail_on_skip);
}

} // namespace

Command compare_command(const Arguments& arguments) {
    const auto options = std::make_shared<CompareOptions>();
    Command command{"compare", "Compare traces pass by pass, or recordings of `watch`, without a GPU",
                    [options](Console& console) { return run_compare(*options, console); }};
    const OptionGroup group{command};
    const auto add_file = [options](const std::string& file) { options->files.push_back(file); };
    group.add("traces", "FILE", "Two or more files from `record`, or from `watch -o`", add_file).required =
        true;
    group.flag("--fail-on-skip", options->fail_on_skip, "Exit with 1 if a trace lacks a case or a path");
    add_report_options(command, options->report, arguments);
    return command;
}

} // namespace glsort::tool
