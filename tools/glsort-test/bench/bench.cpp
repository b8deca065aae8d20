#include "bench/bench.hpp"

#include "bench/results.hpp"
#include "bench/tune.hpp"
#include "common/cases/operations/depth.hpp"
#include "common/io/files.hpp"
#include "common/io/input_error.hpp"
#include "report/lines.hpp"
#include "session/case_list.hpp"
#include "session/sizes.hpp"

#include <algorithm>
#include <chrono>

namespace glsort::tool {
namespace {

using support::Case;
using Clock = std::chrono::steady_clock;

std::uint64_t nanoseconds_since(Clock::time_point start) {
    return static_cast<std::uint64_t>(std::chrono::nanoseconds(Clock::now() - start).count());
}

/// The largest size comes first, so that the buffers are allocated once.
Sizes sizes_for(const Case& c, const std::string& text) {
    if (c.input) return {c.count};
    Sizes sizes;
    if (text.empty()) {
        const Sizes powers = default_sizes(c);
        for (std::size_t i = 0; i < powers.size(); i += 2)
            sizes.push_back(powers[i]);
    } else {
        const SizeList list = parse_sizes(text);
        if (list.awkward) throw InputError("--sizes awkward is for `sweep`");
        sizes = list.sizes;
    }
    std::sort(sizes.rbegin(), sizes.rend());
    return sizes;
}

class KindBench {
public:
    KindBench(const BenchOptions& options, const support::Context& context, Stopwatch& stopwatch,
              BenchTable& table)
        : options_(options), context_(context), stopwatch_(stopwatch), table_(table) {}

    /// The scene may be null.
    void add_row(const Case& c, const Scene* scene) {
        BenchRow row;
        row.count = c.count;
        try {
            measure(c, scene, row);
        } catch (const support::OutOfMemoryError& error) {
            row.skipped = error.what();
        } catch (const std::bad_alloc&) {
            row.skipped = "the host ran out of memory";
        }
        table_.rows.insert(table_.rows.begin(), row);
    }

private:
    using PathRunner = Session::PathRunner;

    void create(std::optional<PathRunner>& on_path, Options options) const {
        options.path = table_.requested_path;
        on_path.emplace(
            options.path,
            require_sorter(detail::create_sorter(context_.loader(), options, options_.device.hooks)),
            stopwatch_.pool());
    }

    /// The second sorter also takes the timestamps between steps, which would slow the first.
    void start_second_sorter(const support::Workload& work) {
        const Result<std::vector<std::uint8_t>> programs = plain_->sorter.save_programs();
        if (!programs) throw SortFailure(programs.message());
        Options options;
        options.record_timings = true;
        options.program_cache = programs->data();
        options.program_cache_size = programs->size();
        const Clock::time_point start = Clock::now();
        create(stepwise_, options);
        if (const Status status = stepwise_->runner.load(work); !status) throw SortFailure(status.message());
        table_.cached_start = nanoseconds_since(start);
    }

    void measure(const Case& c, const Scene* scene, BenchRow& row) {
        Clock::time_point start = Clock::now();
        if (!plain_) {
            create(plain_, {});
            table_.cold_start = nanoseconds_since(start);
        }
        if (const Result<std::uint64_t> limit = plain_->runner.max_count(c); limit && c.capacity() > *limit) {
            row.skipped = support::too_many_message(*limit);
            return;
        }
        Frames frames = scene != nullptr ? scene->frames(c) : Frames{};
        if (scene == nullptr) frames.push_back(support::make_workload(c));
        const support::Workload& work = frames.front();
        if (!stepwise_) {
            start = Clock::now();
            // If this load fails, the stopwatch's own load reports why.
            if (plain_->runner.load(work)) {
                table_.cold_start += nanoseconds_since(start);
                start_second_sorter(work);
            }
        }
        stopwatch_.load(plain_->runner, work);
        for (std::size_t i = 1; i < frames.size(); ++i)
            stopwatch_.add_frame(frames[i]);
        row.sort = stopwatch_.time_sort(plain_->runner, table_.runs);
        row.path = plain_->sorter.info().path;
        const auto for_row = [&](SortTimes times) {
            if (times.clocks == Clocks::low) row.sort.clocks = Clocks::low;
            return times;
        };
        row.copy = for_row(stopwatch_.time_copy(plain_->runner, table_.runs)).gpu;
        if (stepwise_) row.sort.steps = for_row(stopwatch_.time_sort(stepwise_->runner, table_.runs)).steps;
        if (options_.peer != nullptr) row.peer = spread_of(options_.peer->time(frames, table_.runs));
    }

    const BenchOptions& options_;
    const support::Context& context_;
    Stopwatch& stopwatch_;
    BenchTable& table_;
    std::optional<PathRunner> plain_;
    std::optional<PathRunner> stepwise_;
};

struct Request {
    std::vector<Case> cases;
    std::vector<Scene> scenes;
    std::vector<Path> paths;
    std::uint32_t runs = 0;
};

void bench_device(const BenchOptions& options, const Request& request, const ChosenDevice& device,
                  std::vector<BenchTable>& tables, Console& console) {
    support::ContextOptions context_options;
    context_options.device = device.identity.address;
    context_options.debug = false;
    const support::Context context(context_options);
    DeviceReport report;
    report.number = device.number;
    report.identity = context.identity();
    print_identity(console, report);
    if (options.peer != nullptr) options.peer->use_device(report.identity.renderer);

    Stopwatch stopwatch(report.identity.software, options.device.make_clock_meter());
    const auto add_table = [&](const Case& pattern, const Scene* scene, Path path) {
        BenchTable table;
        table.device = report.identity;
        table.options = label_of(pattern) + (scene != nullptr ? " " + scene->label() : "");
        table.requested_path = path;
        table.peer = options.peer != nullptr ? options.peer->name() : "";
        table.runs = request.runs;
        KindBench bench(options, context, stopwatch, table);
        for (const std::uint64_t count : sizes_for(pattern, options.cases.sizes)) {
            console.progress(table.options + ": " + std::to_string(count) + " elements");
            bench.add_row(with_count(pattern, count), scene);
        }
        print_table(console, table);
        tables.push_back(table);
    };
    for (const Case& pattern : request.cases) {
        for (const Path path : request.paths) {
            if (options.tune) {
                const std::string sizes = options.cases.sizes.empty() ? "2^22" : options.cases.sizes;
                tune({with_count(pattern, sizes_for(pattern, sizes).front()), path, request.runs}, context,
                     stopwatch, console);
            } else if (request.scenes.empty()) {
                add_table(pattern, nullptr, path);
            }
            for (const Scene& scene : request.scenes)
                add_table(pattern, &scene, path);
        }
    }
}

} // namespace

ExitCode run_bench(const BenchOptions& options, Console& console) {
    Request request;
    request.paths = parse_paths(options.device.path);
    request.runs = static_cast<std::uint32_t>(parse_number("--repeat", options.repeat, {1, 1000000}, 15));
    if (options.tune && !options.report.json_file.empty())
        throw InputError("--json cannot be used with --tune");
    if (options.tune && !options.scenes.names.empty()) throw InputError("--scene cannot be used with --tune");
    check_report_files(options.report,
                       {options.cases.input_file(), options.scenes.splats_file, options.scenes.room_file});
    request.cases = make_cases(options.cases, console);
    request.scenes = Scene::from(options.scenes, request.cases);
    // A scene brings its own cameras.
    const std::uint32_t first_camera = request.cases.front().own<support::DepthOptions>().camera;
    const auto has_other_camera = [&](const Case& c) {
        return !request.scenes.empty() && c.own<support::DepthOptions>().camera != first_camera;
    };
    request.cases.erase(std::remove_if(request.cases.begin(), request.cases.end(), has_other_camera),
                        request.cases.end());
    sizes_for(request.cases.front(), options.cases.sizes);
    warn_if_debug_build(console);

    std::vector<BenchTable> tables;
    ExitCode verdict = ExitCode::ok;
    try {
        for (const ChosenDevice& device : choose_devices(options.device, options.device.list_devices()))
            bench_device(options, request, device, tables, console);
    } catch (const SortFailure& failure) {
        console.error(std::string("FAILED: ") + failure.what() +
                      ". `sweep` with the same options finds the pass.");
        verdict = ExitCode::wrong_result;
    }
    save(console, options.report.json_file, [&] { return to_json(tables, options.report.arguments); });
    return verdict;
}

} // namespace glsort::tool
