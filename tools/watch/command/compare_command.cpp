#include "common/io/files.hpp"
#include "common/io/text.hpp"
#include "report/junit.hpp"
#include "trace/trace_file.hpp"
#include "watch/command/commands.hpp"
#include "watch/command/counts.hpp"
#include "watch/command/run_file.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glsort::tool {
namespace {

using support::Verdict;

std::string describe(const std::string& file, const WatchedRun& run) {
    return fmt::format("{}: {} on {}\n  {}, {}{}", file,
                       printable(fmt::format("{}", fmt::join(run.command, " "))), run.device_names(),
                       dispatches(run.dispatch_count), findings(run.findings.size()),
                       run.failure.empty() ? "" : "; the program " + run.failure);
}

std::uint64_t not_compared(const RunComparison& comparison) {
    return std::max(comparison.dispatch_counts[0], comparison.dispatch_counts[1]) - comparison.compared;
}

/// Empty if the runs agree.
std::string explain(const RunComparison& comparison) {
    std::vector<std::string> lines;
    const auto& input = comparison.first_input;
    const auto& output = comparison.first_output;
    if (input && (!output || input->dispatch < output->dispatch)) {
        lines.push_back(fmt::format("Dispatch {} ({}) is the first whose inputs differ: {}.", input->dispatch,
                                    input->program, input->what));
    }
    if (output) {
        lines.push_back(fmt::format("Dispatch {} ({}) is the first whose output differs: {}.",
                                    output->dispatch, output->program, output->what));
        lines.push_back(output->input_difference.empty()
                            ? "Its inputs were the same."
                            : "Its inputs differed too: " + output->input_difference + ".");
        if (!output->same_shader) lines.emplace_back("Its source is not the same in both runs.");
    }
    if (comparison.dispatch_counts[0] != comparison.dispatch_counts[1])
        lines.push_back(
            fmt::format("The runs have {} dispatches.", fmt::join(comparison.dispatch_counts, " and ")));
    return fmt::format("{}", fmt::join(lines, "\n"));
}

} // namespace

ExitCode compare_recordings(const std::string& first, const std::vector<std::string>& files,
                            const ReportOptions& report, bool fail_on_skip, Console& console) {
    if (files.size() < 2) throw InputError("compare needs two recordings or more");
    if (!report.html_file.empty()) throw InputError("--html is for traces, not for recordings of watch");
    const WatchedRun reference = decode_recording(first, files[0]);
    std::vector<std::string> sides{describe(files[0], reference)};
    std::vector<RunComparison> comparisons;
    for (std::size_t i = 1; i < files.size(); ++i) {
        const WatchedRun run = decode_recording(read_file(files[i], max_trace_bytes), files[i]);
        sides.push_back(describe(files[i], run));
        comparisons.push_back(compare(reference, run));
        comparisons.back().files = {files[0], files[i]};
        if (comparisons.back().compared == 0)
            throw InputError(files[0] + " and " + files[i] + " have digests of no dispatch in common");
    }

    console.line(fmt::format("{}", fmt::join(sides, "\n")));
    Suite suite{"comparison", {}};
    bool differs = false;
    bool skipped = false;
    for (const RunComparison& comparison : comparisons) {
        const std::string title = fmt::format("{}", fmt::join(comparison.files, " against "));
        const std::string tally =
            fmt::format("{} agree, {} differ, {} not compared", comparison.compared - comparison.differing,
                        comparison.differing, not_compared(comparison));
        console.line(comparisons.size() > 1 ? "\n" + title : "");
        if (comparison.differs()) console.line(explain(comparison) + "\n");
        console.line((comparison.differs() ? "DIFFER: " : "AGREE: ") + tally);
        suite.cases.push_back(
            {title, comparison.differs() ? Verdict::failed : Verdict::passed, explain(comparison), tally});
        if (not_compared(comparison) != 0)
            suite.cases.push_back({title + ", the rest", Verdict::skipped, tally});
        differs = differs || comparison.differs();
        skipped = skipped || not_compared(comparison) != 0;
    }
    save(console, report.json_file, [&] { return to_json(comparisons, differs ? "DIFFER" : "AGREE"); });
    save(console, report.junit_file, [&] { return to_junit("compare", {suite}); });
    return differs || (skipped && fail_on_skip) ? ExitCode::wrong_result : ExitCode::ok;
}

} // namespace glsort::tool
