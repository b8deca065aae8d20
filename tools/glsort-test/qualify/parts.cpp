#include "qualify/parts.hpp"

#include "simulation.hpp"

#include <algorithm>

namespace glsort::tool {
namespace {

using support::GivenOptions;

// `default_sizes` applies without --sizes. Each of `kinds` holds the options of one kind of sort.
PlannedPart plan_part(Part part, SweepOptions options, const char* default_sizes,
                      const std::vector<GivenOptions>& kinds, Console& console) {
    const bool sizes_given = !options.cases.sizes.empty();
    if (!sizes_given) options.cases.sizes = default_sizes;
    SweepRequest request;
    std::vector<Series> series;
    for (const GivenOptions& kind : kinds) {
        options.cases.given = kind;
        request = make_request(options, console);
        series.insert(series.end(), request.series.begin(), request.series.end());
    }
    for (Series& one : series) {
        Sizes& sizes = one.sizes.sizes;
        const auto is_too_slow = [&](std::uint64_t size) { return !sizes_given && !is_affordable(size); };
        sizes.erase(std::remove_if(sizes.begin(), sizes.end(), is_too_slow), sizes.end());
    }
    request.series = std::move(series);
    request.sizes_given = sizes_given;
    return {std::move(part), std::move(options), std::move(request)};
}

} // namespace

std::vector<PlannedPart> plan_parts(const QualifyOptions& options, const std::string& trace_file,
                                    Console& console) {
    SweepOptions plain;
    plain.device = options.device;
    plain.cases.sizes = options.sizes;
    plain.timeout = options.timeout;
    plain.report.arguments = options.arguments;

    SweepOptions traced = plain;
    traced.device.path = "all";
    traced.trace_file = trace_file;
    traced.check_stages = options.thorough;

    SweepOptions features = options.thorough ? traced : plain;
    features.features = true;
    features.shard = options.shard;

    // These two are the kinds in the stored traces.
    const GivenOptions keys;
    const GivenOptions pairs{{"--key", "f32"}, {"--values", "4"}};
    const GivenOptions depth{{"--depth", ""}, {"--camera", "0"}, {"--cull", "frustum"}};
    std::vector<PlannedPart> parts{
        plan_part({"Keys and pairs on every path, pass by pass"}, traced,
                  options.thorough ? "1000,10000,100003,1000003,2^10..2^26,awkward"
                                   : "1000,10000,100003,2^20,awkward",
                  {keys, pairs}, console),
        plan_part({"Speed", true}, plain, "2^12,2^16,2^20,2^22,2^24", {keys, pairs, depth}, console),
        plan_part({"Features"}, features, "1000,10000,100003", {GivenOptions{}}, console),
    };

    // A trace holds each case once, and the catalogue has plain keys too.
    const auto is_in_first_part = [&](const Series& series) {
        const std::vector<Series>& first = parts.front().request.series;
        return std::any_of(first.begin(), first.end(), [&](const Series& earlier) {
            return defining_options(earlier.pattern) == defining_options(series.pattern);
        });
    };
    std::vector<Series>& catalogue = parts.back().request.series;
    catalogue.erase(std::remove_if(catalogue.begin(), catalogue.end(), is_in_first_part), catalogue.end());
    return parts;
}

} // namespace glsort::tool
