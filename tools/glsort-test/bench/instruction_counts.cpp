#include "bench/bench.hpp"
#include "common/io/input_error.hpp"
#include "report/lines.hpp"
#include "session/case_list.hpp"
#include "session/sizes.hpp"
#include "simulator/client/inspection.hpp"

#include <iomanip>
#include <sstream>

namespace glsort::tool {
namespace {

using simulator::KernelRun;

template <class... Cells>
std::string row(const std::string& last, const Cells&... cells) {
    std::ostringstream line;
    ((line << std::setw(9) << cells), ...);
    line << "  " << last;
    return line.str();
}

void print_runs(Console& console, const std::vector<KernelRun>& runs) {
    console.line(row("kernel", "groups", "vector", "scalar", "shared", "memory", "barriers", "lanes", "VGPRs",
                     "LDS", "waves"));
    std::uint64_t total = 0;
    for (const KernelRun& run : runs) {
        const auto& [vector, scalar, shared, memory, barriers] = run.counts;
        const std::uint64_t groups = std::max<std::uint64_t>(run.groups, 1);
        console.line(row(run.kernel, run.groups, vector / groups, scalar / groups, shared / groups,
                         memory / groups, barriers / groups, run.wave_width, run.vector_registers,
                         run.shared_bytes, run.waves_per_simd));
        total += vector + scalar + shared + memory + barriers;
    }
    console.line("In all: " + std::to_string(total) + " instructions");
}

/// Returns whether the sort was right.
bool count_sort(Session::PathRunner& on_path, const support::Workload& work, Console& console) {
    simulator::Census census;
    // The self-checks come before this.
    on_path.runner.before_sort = [&census] { census.runs.clear(); };
    const support::Outcome outcome = on_path.runner.run(work);
    on_path.runner.before_sort = nullptr;

    console.line();
    console.line("Sorting " + support::describe(work.spec) + " on " + to_string(outcome.path));
    if (outcome.passed()) print_runs(console, census.runs);
    if (!outcome.passed()) console.line(format_verdict(outcome.verdict) + ": " + outcome.message);
    return outcome.verdict != support::Verdict::failed;
}

} // namespace

ExitCode count_instructions(const BenchOptions& options, Console& console) {
    if (options.tune || !options.repeat.empty() || !options.report.json_file.empty())
        throw InputError("--tune, --repeat and --json are about times, which a simulated GPU does not have");
    if (!options.scenes.names.empty())
        throw InputError("--scene is about times, which a simulated GPU does not have");
    const SizeList list = parse_sizes(options.cases.sizes.empty() ? "2^12,2^18" : options.cases.sizes);
    if (list.awkward) throw InputError("--sizes awkward is for `sweep`");
    const std::vector<Path> paths = parse_paths(options.device.path);
    const std::vector<support::Case> cases = make_cases(options.cases, console);

    DeviceReport report;
    Session session(choose_devices(options.device, options.device.list_devices()).front(), paths,
                    options.device, report);
    print_identity(console, report);
    console.line("Instructions are for one group, and count once for a whole wave. Waves are those that fit "
                 "on a SIMD.");
    for (const UnusablePath& path : report.unusable_paths)
        print_unusable_path(console, path);
    bool all_right = report.unusable_paths.empty();
    for (const support::Case& c : cases) {
        for (const std::uint64_t count : c.input ? Sizes{c.count} : list.sizes) {
            const support::Workload work = support::make_workload(with_count(c, count));
            for (Session::PathRunner& on_path : session.runners())
                all_right = count_sort(on_path, work, console) && all_right;
        }
    }
    return all_right ? ExitCode::ok : ExitCode::wrong_result;
}

} // namespace glsort::tool
