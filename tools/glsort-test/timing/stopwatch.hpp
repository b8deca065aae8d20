// Times one workload on any number of sorters.
#pragma once

#include "common/cases/runner.hpp"
#include "timing/clocks.hpp"
#include "timing/gpu_words.hpp"
#include "timing/peer.hpp"

#include <map>
#include <optional>

namespace glsort::tool {

struct Spread {
    std::uint64_t least = 0;
    std::uint64_t median = 0;
    std::uint64_t greatest = 0;
};

/// All zero without samples.
Spread spread_of(Samples samples);

struct SortTimes {
    Spread gpu;
    /// The time that the call to `sort` takes.
    Spread cpu;
    /// Each stage's median, if the sorter records timings.
    std::vector<StepTiming> steps;
    /// A software renderer has no clocks.
    std::optional<Clocks> clocks;
    /// The single times that `gpu` sums up.
    Samples gpu_samples;
};

/// A refusal or a wrong result.
class SortFailure : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Throws support::NoDeviceError if the device lacks the path, and otherwise SortFailure.
Sorter require_sorter(Result<Sorter> created);

class Stopwatch {
public:
    /// Without `meter`, a GPU gets the real one and a software renderer none.
    explicit Stopwatch(bool software_renderer, std::unique_ptr<ClockMeter> meter = nullptr);

    /// The runners share this pool. Buffers are kept, since drivers slow down after many large allocations.
    [[nodiscard]] const std::shared_ptr<support::BufferPool>& pool() const { return pool_; }

    /// Puts the input and the CPU's result on the GPU. `work` must outlive its timings.
    void load(support::CaseRunner& runner, const support::Workload& work);
    /// Another input of the same shape, with which it takes turns. Arrays that are only read are the same.
    void add_frame(const support::Workload& work);
    /// Frees what `load` put there.
    void unload() { copies_.clear(); }
    /// Each run starts from the input, and every word of its result is compared. Throws SortFailure.
    SortTimes time_sort(support::CaseRunner& runner, std::uint32_t runs);
    /// One read and one write of each array that the sort changes: no sort can be faster.
    SortTimes time_copy(const support::CaseRunner& runner, std::uint32_t runs);

    /// How long `time_sort` first keeps a GPU sorting: a driver whose command memory is new is slow.
    std::chrono::milliseconds warm_up_time{150};
    /// Called after each run, and while the clocks rise.
    std::function<void()> on_progress = [] {};

private:
    struct Copies {
        bool starts_blank = false;
        support::Buffer before;
        support::Buffer after;
    };

    struct Run {
        std::uint64_t gpu = 0;
        std::uint64_t cpu = 0;
        std::optional<Timings> steps{};
    };

    /// Runs whose times are thrown away.
    void rehearse(const std::function<Run()>& run_once) const;
    SortTimes repeat(std::uint32_t runs, const std::function<Run()>& run_once);
    void prepare(support::CaseRunner& runner) const;
    void restore(const support::CaseRunner& runner) const;
    void warm_up(support::CaseRunner& runner) const;
    void verify(const support::CaseRunner& runner) const;

    bool software_renderer_;
    std::shared_ptr<support::BufferPool> pool_ = std::make_shared<support::BufferPool>();
    GpuWords words_;
    std::optional<ClockKeeper> clocks_;
    std::vector<const support::Workload*> frames_;
    std::size_t frame_ = 0;
    std::map<std::pair<std::size_t, support::Role>, Copies> copies_;
};

} // namespace glsort::tool
