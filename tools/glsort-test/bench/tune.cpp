#include "bench/tune.hpp"

#include "bench/knobs.hpp"
#include "errors.hpp"
#include "report/lines.hpp"
#include "run/sizes.hpp"

#include <array>
#include <sstream>

namespace glsort::tool {
namespace {

using detail::ElementFormat;
using detail::Shape;
using detail::Tuning;

// A smaller gain is within the noise.
constexpr double least_gain = 0.98;

ElementFormat format_of(const support::Case& c) {
    if (c.kind == support::Kind::records) return {2, false};
    if (c.kind == support::Kind::depth) return {1, true};
    return {c.element_words(), c.value_words() != 0};
}

std::string braces(Shape shape) {
    return "{" + std::to_string(shape.group_size) + ", " + std::to_string(shape.items) + "}";
}

void print_row(Console& console, detail::Vendor vendor, Path path, ElementFormat format, const Tuning& t) {
    constexpr std::array vendors{"other", "nvidia", "amd", "intel", "software"};
    constexpr std::array rankings{"barriers", "ballots", "atomics"};
    std::ostringstream row;
    row << std::boolalpha << "    Row{Vendor::" << vendors.at(static_cast<std::size_t>(vendor))
        << ", Path::" << to_string(path) << ", {" << format.key_words << ", " << format.has_values << "}, {\n"
        << "        Ranking::" << rankings.at(static_cast<std::size_t>(t.ranking)) << ", " << braces(t.single)
        << ", " << t.merge_limit << ", " << braces(t.small_tile) << ", " << t.small_limit << ", "
        << braces(t.tile) << ", " << braces(t.segment_tile) << ",\n"
        << "        " << braces(t.histogram) << ", " << t.histogram_groups << ", " << t.lookback_batch << ", "
        << t.patience << ", " << t.tickets << ", " << t.resident_scatters << ", " << t.resident_finishes
        << ", " << braces(t.finish) << ",\n"
        << "        " << braces(t.merge) << ", " << braces(t.wide_merge) << ", " << t.resident_merges
        << "}},";
    console.line("The best tuning, as a row for the table in src/plan/tuning.cpp:");
    console.line(row.str());
}

class Tuner {
public:
    Tuner(const TuneRequest& request, const support::Context& context, Stopwatch& stopwatch, Console& console)
        : request_(request), context_(context), stopwatch_(stopwatch), console_(console),
          path_(request.path) {}

    void run() {
        const Sorter plain = create({});
        path_ = plain.info().path;
        device_ = detail::device_of(plain);
        best_ = detail::tuning_for(device_, path_, format_of(request_.large));
        const std::vector<Knob> knobs = knobs_for(request_.large, path_, device_, best_);
        if (knobs.empty()) throw InputError("--tune: records that are sorted by index have one shape only");
        console_.line();
        console_.line(std::string("Tuning path ") + to_string(path_));
        for (const Knob& knob : knobs)
            turn(knob);
        print_row(console_, device_.vendor, path_, format_of(request_.large), best_);
    }

private:
    [[nodiscard]] Sorter create(detail::Hooks hooks) const {
        Options options;
        options.path = path_;
        return require_sorter(detail::create_sorter(context_.loader(), options, std::move(hooks)));
    }

    /// Nothing if the driver does not compile it.
    std::optional<std::uint64_t> time(const Tuning& tuning, const support::Workload& work) {
        detail::Hooks hooks;
        hooks.edit_tuning = [tuning](Path, ElementFormat, Tuning& used) { used = tuning; };
        Sorter sorter = create(hooks);
        support::CaseRunner runner(sorter, stopwatch_.pool());
        if (runner.load(work).code() == StatusCode::compile_failed) return std::nullopt;
        stopwatch_.load(runner, work);
        return stopwatch_.time_sort(runner, request_.runs).gpu.median;
    }

    void turn(const Knob& knob) {
        if (!work_ || work_->spec.count != knob.count)
            work_ = support::make_workload(with_count(request_.large, knob.count));
        std::optional<std::uint64_t> fastest = time(best_, *work_);
        if (!fastest) throw SortFailure("the driver did not compile the table's own tuning");
        console_.line("  " + knob.name + " at " + std::to_string(knob.count) + " elements, so far " +
                      format_time(*fastest));
        for (const Setting& setting : knob.settings) {
            Tuning trial = best_;
            setting.apply(trial);
            if (!detail::fits(trial, device_)) continue;
            console_.progress(knob.name + " " + setting.label);
            const std::optional<std::uint64_t> taken = time(trial, *work_);
            const bool wins =
                taken && static_cast<double>(*taken) < least_gain * static_cast<double>(*fastest);
            console_.line("    " + setting.label + ": " + (taken ? format_time(*taken) : "not compiled") +
                          (wins ? ", kept" : ""));
            if (!wins) continue;
            best_ = trial;
            fastest = taken;
        }
    }

    const TuneRequest& request_;
    const support::Context& context_;
    Stopwatch& stopwatch_;
    Console& console_;
    Path path_;
    detail::Device device_;
    Tuning best_;
    std::optional<support::Workload> work_;
};

} // namespace

void tune(const TuneRequest& request, const support::Context& context, Stopwatch& stopwatch,
          Console& console) {
    Tuner(request, context, stopwatch, console).run();
}

} // namespace glsort::tool
