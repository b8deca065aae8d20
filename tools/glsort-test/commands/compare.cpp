#include "commands/compare.hpp"

#include "report/comparison_lines.hpp"
#include "trace/trace_file.hpp"

namespace glsort::tool {

ExitCode run_compare(const CompareOptions& options, Console& console) {
    check_report_files(options.report, options.files, "");
    Traces sides;
    for (const std::string& file : options.files) {
        for (DeviceTrace& device : read_traces(file))
            sides.push_back(std::move(device));
    }
    if (sides.size() < 2)
        throw InputError("compare needs two traces or more, or one that holds several devices");

    Report report{"compare", options.report.arguments, {}};
    report.comparison = compare(std::move(sides));
    print_comparison(console, *report.comparison);
    write_reports(report, options.report);
    return verdict_of(*report.comparison, options.fail_on_skip);
}

} // namespace glsort::tool
