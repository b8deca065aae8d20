#include "timing/stopwatch.hpp"

#include "common/gl/context.hpp"
#include "common/gl/timer.hpp"

#include <algorithm>
#include <chrono>

namespace glsort::tool {
namespace {

using support::Array;

constexpr std::uint32_t least_rehearsals = 2;
// Once in a process, NVIDIA's driver adds about 23 us to some 22 timed runs in a row. Untimed sorts do not
// get that over with. Sorts so long that the time runs out hardly feel it.
constexpr std::uint32_t most_rehearsals = 32;
constexpr std::chrono::milliseconds rehearsal_time{250};

void require(const Status& status) {
    if (status.code() == StatusCode::out_of_memory) throw support::OutOfMemoryError(status.message());
    if (!status) throw SortFailure(status.message());
}

void store(support::Buffer& buffer, const support::Words& words) {
    if (buffer.id() == 0 || buffer.size() < 4 * words.size()) buffer = support::Buffer(4 * words.size());
    buffer.upload(words);
}

/// These inputs are rewritten before each run too, so that they are cached as in a sort in place and in
/// CUB's.
bool is_kept_input(const Array& array) {
    namespace roles = support::roles;
    return !array.after &&
           (array.role == roles::keys || array.role == roles::values || array.role == roles::input);
}

bool is_blank(const support::Words& words) {
    return std::all_of(words.begin(), words.end(),
                       [](std::uint32_t word) { return word == support::unwritten_word; });
}

std::vector<StepTiming> median_steps(const std::vector<Timings>& runs) {
    std::vector<StepTiming> steps = runs.empty() ? std::vector<StepTiming>{} : runs.front().steps;
    for (std::size_t i = 0; i < steps.size(); ++i) {
        Samples samples;
        for (const Timings& run : runs)
            samples.push_back(run.steps.at(i).nanoseconds);
        steps[i].nanoseconds = spread_of(samples).median;
    }
    return steps;
}

} // namespace

Spread spread_of(Samples samples) {
    if (samples.empty()) return {};
    std::sort(samples.begin(), samples.end());
    return {samples.front(), samples[samples.size() / 2], samples.back()};
}

Sorter require_sorter(Result<Sorter> created) {
    if (created.code() == StatusCode::unsupported) throw support::NoDeviceError(created.message());
    if (!created) throw SortFailure(created.message());
    return std::move(*created);
}

Stopwatch::Stopwatch(bool software_renderer, std::unique_ptr<ClockMeter> meter)
    : software_renderer_(software_renderer) {
    if (!meter && !software_renderer) meter = make_gl_clock_meter();
    if (meter) clocks_.emplace(std::move(meter));
}

void Stopwatch::prepare(support::CaseRunner& runner) const {
    require(runner.load(*frames_[frame_]));
}

void Stopwatch::load(support::CaseRunner& runner, const support::Workload& work) {
    frames_.clear();
    frame_ = 0;
    add_frame(work);
    prepare(runner);
    runner.upload();
}

void Stopwatch::add_frame(const support::Workload& work) {
    for (const Array& array : work.arrays) {
        if (!array.after) continue;
        Copies& copies = copies_[{frames_.size(), array.role}];
        copies.starts_blank = is_blank(array.before);
        if (!copies.starts_blank) store(copies.before, array.before);
        store(copies.after, *array.after);
    }
    frames_.push_back(&work);
}

// A sort with outputs meets the same caches as one in place, and as much memory is in use. With more, an H100
// timed it up to 10% slower.
void Stopwatch::restore(const support::CaseRunner& runner) const {
    for (const Array& array : frames_[frame_]->arrays) {
        if (!array.after) continue;
        const support::Placement& place = runner.placement(array.role);
        const Copies& copies = copies_.at({frame_, array.role});
        if (copies.starts_blank) {
            words_.fill(place.buffer->ref(place.offset, place.size));
        } else {
            words_.copy(copies.before.ref(0, place.size), place.ref());
        }
    }
    for (const Array& array : frames_[frame_]->arrays) {
        if (!is_kept_input(array)) continue;
        const support::Placement& place = runner.placement(array.role);
        words_.copy(place.buffer->ref(place.offset, place.size), place.ref());
    }
}

void Stopwatch::verify(const support::CaseRunner& runner) const {
    for (const Array& array : frames_[frame_]->arrays) {
        const support::Placement& place = runner.placement(array.role);
        if (array.after)
            words_.compare(copies_.at({frame_, array.role}).after.ref(0, place.size), place.ref());
    }
    if (!words_.take_difference()) return;
    const std::optional<support::Mismatch> mismatch = runner.check();
    throw SortFailure(mismatch ? to_string(*mismatch) : "the result differs from the CPU's");
}

void Stopwatch::warm_up(support::CaseRunner& runner) const {
    const auto start = std::chrono::steady_clock::now();
    while (std::chrono::steady_clock::now() - start < warm_up_time) {
        for (int turn = 0; turn < 8; ++turn) {
            restore(runner);
            require(runner.sort());
        }
        glFinish();
        on_progress();
    }
}

void Stopwatch::rehearse(const std::function<Run()>& run_once) const {
    const auto end = std::chrono::steady_clock::now() + rehearsal_time;
    for (std::uint32_t run = 0; run < most_rehearsals; ++run) {
        if (run >= least_rehearsals && (software_renderer_ || std::chrono::steady_clock::now() > end)) return;
        run_once();
        on_progress();
    }
}

// The clocks are checked on both sides of each run, and one during which they fell is taken again.
SortTimes Stopwatch::repeat(std::uint32_t runs, const std::function<Run()>& run_once) {
    rehearse(run_once);
    Samples gpu;
    Samples cpu;
    std::vector<Timings> timings;
    bool always_full = true;
    for (std::uint32_t retakes = 0; gpu.size() < runs;) {
        const bool full_before = !clocks_ || clocks_->raise(on_progress);
        Run run = run_once();
        on_progress();
        const bool full = full_before && (!clocks_ || clocks_->are_full());
        if (full_before && !full && retakes++ < runs) continue;
        always_full = always_full && full;
        gpu.push_back(run.gpu);
        cpu.push_back(run.cpu);
        if (run.steps) timings.push_back(std::move(*run.steps));
    }
    SortTimes times{spread_of(gpu), spread_of(cpu), median_steps(timings), std::nullopt, std::move(gpu)};
    if (clocks_) times.clocks = always_full ? Clocks::full : Clocks::low;
    return times;
}

SortTimes Stopwatch::time_sort(support::CaseRunner& runner, std::uint32_t runs) {
    prepare(runner);
    if (!software_renderer_) warm_up(runner);
    std::size_t begun = 0;
    return repeat(runs, [&] {
        frame_ = frame_of_run(begun++, frames_.size());
        if (frames_.size() > 1) prepare(runner);
        restore(runner);
        // The GPU starts on the sort only when all of it is queued, as it would in the middle of a frame.
        support::GpuTimer timer(software_renderer_, [this] { words_.hold(); });
        const auto start = std::chrono::steady_clock::now();
        const Status status = runner.sort();
        const std::chrono::nanoseconds in_call = std::chrono::steady_clock::now() - start;
        Run run{timer.stop(), static_cast<std::uint64_t>(in_call.count())};
        require(status);
        verify(runner);
        if (Timings steps; runner.sorter().poll_timings(steps)) run.steps = std::move(steps);
        return run;
    });
}

SortTimes Stopwatch::time_copy(const support::CaseRunner& runner, std::uint32_t runs) {
    return repeat(runs, [&] {
        support::GpuTimer timer(software_renderer_, [this] { words_.hold(); });
        for (const Array& array : frames_[frame_]->arrays) {
            const support::Placement& place = runner.placement(array.role);
            if (array.after)
                words_.copy(copies_.at({frame_, array.role}).after.ref(0, place.size), place.ref());
        }
        return Run{timer.stop()};
    });
}

} // namespace glsort::tool
