#include "bench/tune.hpp"

#include "bench/knobs.hpp"
#include "console.hpp"
#include "report/lines.hpp"
#include "session/sizes.hpp"

#include <map>

namespace glsort::tool {
namespace {

using detail::ElementFormat;
using detail::Tuning;

// A smaller gain is within the noise.
constexpr double least_gain = 0.98;

ElementFormat format_of(const support::Case& c) {
    if (c.is(support::operations::records)) return detail::merge_format;
    if (c.is(support::operations::depth)) return {1, true};
    return {support::key_words(c.key_type), c.value_words() != 0};
}

std::string text_of(const SortTimes& times) {
    return format_time(times.gpu.median) + mark_of(times.clocks);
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
        best_ = detail::platform_of(plain).tuning(format_of(request_.large));
        const std::vector<Knob> knobs = knobs_for(request_.large, path_, device_, *best_);
        if (knobs.empty()) throw InputError("--tune: there is no shape to choose for this kind of call");
        console_.line();
        console_.line(std::string("Tuning path ") + to_string(path_));
        for (const Knob& knob : knobs)
            turn(knob);
        console_.line(changes_.empty() ? "The best tuning is the library's own."
                                       : "The best tuning, as lines for the policies in src/algorithms:");
        for (const auto& [field, value] : changes_)
            console_.line("    tuning." + field + " = " + value + ";");
    }

private:
    [[nodiscard]] Sorter create(detail::Hooks hooks) const {
        Options options;
        options.path = path_;
        return require_sorter(detail::create_sorter(context_.loader(), options, std::move(hooks)));
    }

    /// Nothing if the driver does not compile it.
    std::optional<SortTimes> time(Tuning tuning, const Knob& knob, const support::Workload& work) {
        if (!knob.needs_sample_sort) tuning.sample_sort.tiers = {};
        detail::Hooks hooks;
        hooks.edit_tuning = [tuning](Path, ElementFormat, Tuning& used) { used = tuning; };
        Sorter sorter = create(hooks);
        support::CaseRunner runner(sorter, stopwatch_.pool());
        if (runner.load(work).code() == StatusCode::compile_failed) return std::nullopt;
        stopwatch_.load(runner, work);
        return stopwatch_.time_sort(runner, request_.runs);
    }

    void turn(const Knob& knob) {
        if (!work_ || work_->spec.count != knob.count)
            work_ = support::make_workload(with_count(request_.large, knob.count));
        std::optional<SortTimes> fastest = time(*best_, knob, *work_);
        if (!fastest) throw SortFailure("the driver did not compile the library's own tuning");
        console_.line("  " + knob.name + " at " + std::to_string(knob.count) + " elements, so far " +
                      text_of(*fastest));
        for (const Setting& setting : knob.settings) {
            Tuning trial = *best_;
            setting.apply(trial);
            if (!detail::fits(trial, device_)) continue;
            console_.progress(knob.name + " " + setting.label);
            const std::optional<SortTimes> taken = time(trial, knob, *work_);
            const bool wins = taken && static_cast<double>(taken->gpu.median) <
                                           least_gain * static_cast<double>(fastest->gpu.median);
            console_.line("    " + setting.label + ": " + (taken ? text_of(*taken) : "not compiled") +
                          (wins ? ", kept" : ""));
            if (!wins) continue;
            best_ = trial;
            changes_[knob.name] = setting.label;
            fastest = taken;
        }
    }

    const TuneRequest& request_;
    const support::Context& context_;
    Stopwatch& stopwatch_;
    Console& console_;
    Path path_;
    detail::Device device_;
    std::optional<Tuning> best_;
    std::map<std::string, std::string> changes_;
    std::optional<support::Workload> work_;
};

} // namespace

void tune(const TuneRequest& request, const support::Context& context, Stopwatch& stopwatch,
          Console& console) {
    Tuner(request, context, stopwatch, console).run();
}

} // namespace glsort::tool
