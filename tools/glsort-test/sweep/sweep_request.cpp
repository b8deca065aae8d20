#include "sweep/sweep_request.hpp"

#include "inject/injection.hpp"
#include "session/case_list.hpp"
#include "session/sizes.hpp"
#include "simulation.hpp"
#include "trace/dump.hpp"
#include "trace/trace_file.hpp"

#include <algorithm>

namespace glsort::tool {
namespace {

using support::Case;

std::vector<Series> take_shard(const std::vector<Series>& series, const std::string& text) {
    if (text.empty()) return series;
    const std::vector<std::string_view> parts = split(text, "/");
    const std::uint64_t part = to_unsigned(parts.front()).value_or(0);
    const std::uint64_t total = to_unsigned(parts.back()).value_or(0);
    if (parts.size() != 2 || part == 0 || part > total || total > series.size()) {
        refuse_value("--shard", text,
                     "K/N with 1 <= K <= N <= " + std::to_string(series.size()) +
                         ", the number of combinations");
    }
    // Neighbours share programs, so a part is a run of them.
    const auto edge = [&](std::uint64_t k) {
        return series.begin() + static_cast<std::ptrdiff_t>(series.size() * k / total);
    };
    return {edge(part - 1), edge(part)};
}

// Awkward sizes follow a device's tiles, so traces take odd sizes that are the same everywhere.
SizeList sizes_for(const Case& c, const SweepOptions& options) {
    if (c.input) return {{c.count}, false};
    const bool lines_up = !options.trace_file.empty() || !options.against.empty();
    if (options.features) return lines_up ? SizeList{{1000, 10000, 100003}, false} : SizeList{{}, true};
    Sizes sizes = default_sizes(c);
    if (!lines_up) return {sizes, true};
    for (const std::uint64_t odd : {1000U, 10000U, 100003U, 1000003U}) {
        if (fits_any_device(with_count(c, odd))) sizes.push_back(odd);
    }
    std::sort(sizes.begin(), sizes.end());
    return {sizes, false};
}

std::vector<Series> series_from_options(const SweepOptions& options, const std::optional<SizeList>& sizes,
                                        Console& console) {
    std::vector<Series> series;
    for (const Case& c :
         options.features ? make_feature_cases(options.cases) : make_cases(options.cases, console))
        series.push_back({c, sizes ? *sizes : sizes_for(c, options)});
    return series;
}

Case case_from_trace(const std::string& file, const std::string& options) {
    try {
        // This reads no file, so a trace cannot choose one.
        Case c = support::case_from(options);
        if (defining_options(c) == options) return c;
    } catch (const InputError&) { // The message below says more.
    }
    throw InputError(file + ": this glsort-test cannot make the case " + in_quotes(options));
}

std::vector<Series> series_from_traces(const std::string& file, const Traces& traces,
                                       const std::optional<SizeList>& sizes) {
    const auto has = [](const Sizes& list, std::uint64_t size) {
        return std::find(list.begin(), list.end(), size) != list.end();
    };
    if (sizes && sizes->awkward)
        throw InputError("--against runs the trace's own sizes: leave \"awkward\" out");
    std::vector<Series> series;
    std::string input_file;
    for (const CaseTrace& c : traces.front().cases) {
        if (!c.input_file.empty()) input_file = c.input_file;
        if (!c.input_file.empty() || !(sizes ? has(sizes->sizes, c.count) : is_affordable(c.count))) continue;
        if (series.empty() || defining_options(series.back().pattern) != c.options)
            series.push_back({case_from_trace(file, c.options), {}});
        series.back().sizes.sizes.push_back(c.count);
    }
    if (!series.empty()) return series;
    if (input_file.empty())
        throw InputError(file + (sizes ? ": holds none of these sizes" : ": holds no case"));
    throw InputError(file + ": was recorded from the file " + in_quotes(input_file) +
                     ": name that input, with the options that it was recorded with");
}

void check_trace_size(const SweepRequest& request) {
    constexpr std::uint64_t most_awkward_sizes = 100;
    std::uint64_t runs = 0;
    for (const Series& series : request.series)
        runs += (series.sizes.sizes.size() + (series.sizes.awkward ? most_awkward_sizes : 0)) *
                request.paths.size();
    if (runs <= max_trace_runs) return;
    throw InputError("a trace holds " + std::to_string(max_trace_runs) + " runs, and these options make " +
                     std::to_string(runs) + ": give fewer sizes, or record parts with --shard");
}

} // namespace

SweepRequest make_request(const SweepOptions& options, Console& console) {
    SweepRequest request;
    request.paths = parse_paths(options.device.path);
    request.repeats = static_cast<std::uint32_t>(parse_number("--repeat", options.repeat, {1, 1000000}, 1));
    request.timeout_seconds = parse_number("--timeout", options.timeout, {1, 1000000}, 0);
    parse_injection(options.device.inject);
    std::optional<SizeList> sizes;
    if (!options.cases.sizes.empty()) sizes = parse_sizes(options.cases.sizes);
    request.sizes_given = sizes || !options.cases.input_file().empty();
    check_report_files(options.report, {options.cases.input_file(), options.against}, options.trace_file);

    if (!options.against.empty()) request.references = read_traces(options.against);
    const bool replays = !options.against.empty() && !options.features && options.cases.given.empty();
    request.series = take_shard(replays ? series_from_traces(options.against, request.references, sizes)
                                        : series_from_options(options, sizes, console),
                                options.shard);
    if (!options.trace_file.empty()) check_trace_size(request);
    if (!options.dump.empty()) Dump::prepare(options.dump);
    return request;
}

} // namespace glsort::tool
