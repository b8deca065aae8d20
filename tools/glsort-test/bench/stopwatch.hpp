// Times one workload on any number of sorters.
#pragma once

#include "bench/gpu_words.hpp"
#include "bench/peer.hpp"
#include "support/cases/runner.hpp"

#include <map>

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
    /// Inside the call to `sort`.
    Spread cpu;
    /// Medians, if the sorter records timings.
    std::vector<StepTiming> steps;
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
    explicit Stopwatch(bool software_renderer) : software_renderer_(software_renderer) {}

    /// For the runners. Buffers are kept, since drivers slow down after many large allocations.
    [[nodiscard]] const std::shared_ptr<support::BufferPool>& pool() const { return pool_; }

    /// Puts the input and the CPU's result on the GPU. `work` must outlive its timings.
    void load(support::CaseRunner& runner, const support::Workload& work);
    /// Each run starts from the input, and every word of its result is compared. Throws SortFailure.
    SortTimes time_sort(support::CaseRunner& runner, std::uint32_t runs);
    /// One read and one write of each array that the sort changes: no sort can be faster.
    Spread time_copy(const support::CaseRunner& runner, std::uint32_t runs);

private:
    struct Copies {
        support::Buffer before;
        support::Buffer after;
    };

    void prepare(support::CaseRunner& runner) const;
    void restore(const support::CaseRunner& runner) const;
    void warm_up(support::CaseRunner& runner) const;
    void verify(const support::CaseRunner& runner) const;

    bool software_renderer_;
    std::shared_ptr<support::BufferPool> pool_ = std::make_shared<support::BufferPool>();
    GpuWords words_;
    std::map<support::Role, Copies> copies_;
    const support::Workload* work_ = nullptr;
};

} // namespace glsort::tool
