#include "cub_primitives.hpp"
#include "timing.cuh"

#include <cub/device/device_reduce.cuh>
#include <cub/device/device_run_length_encode.cuh>
#include <cub/device/device_segmented_reduce.cuh>
#include <cub/device/device_select.cuh>

namespace glsort::cub_bench {
namespace {

__global__ void copy_words(const std::uint32_t* source, std::uint32_t* target, std::size_t size) {
    for (std::size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < size; i += gridDim.x * blockDim.x)
        target[i] = source[i];
}

struct HasEntryFrom {
    __device__ bool operator()(std::uint32_t word) const { return table[word] >= least; }

    const std::uint32_t* table;
    std::uint32_t least;
};

struct Output {
    Output(const Words& right, std::size_t room) : expected(right), found(room) {}

    DeviceWords expected, found;
};

class PrimitiveRun final : public Run {
public:
    explicit PrimitiveRun(const PrimitiveJob& job)
        : job_(job), input_(job.input), table_(job.table),
          results_(job.results, is_sum() ? job.results.size() : job.input.size()),
          run_lengths_(job.run_lengths, job.run_lengths.empty() ? 0 : job.input.size()),
          result_count_(is_sum() ? Words{} : Words{static_cast<std::uint32_t>(job.results.size())}, 1) {}

    void restore() const override {
        for (const Output* output : {&results_, &run_lengths_, &result_count_})
            check(cudaMemsetAsync(output->found.data(), 0xFF, 4 * output->found.size()));
        // glsort's stopwatch rewrites every input too, apart from a key function's buffers.
        if (job_.call != Call::select) copy_words<<<1024, 256>>>(input_.data(), input_.data(), input_.size());
    }

    cudaError_t sort(void* scratch, std::size_t& bytes) override {
        const auto count = static_cast<int>(input_.size());
        std::uint32_t* results = results_.found.data();
        switch (job_.call) {
        case Call::sum: return cub::DeviceReduce::Sum(scratch, bytes, input_.data(), results, count);
        case Call::segmented_sum:
            return cub::DeviceSegmentedReduce::Sum(scratch, bytes, input_.data(), results,
                                                   static_cast<int>(table_.size() - 1), table_.data<int>(),
                                                   table_.data<int>() + 1);
        case Call::encode_runs:
            return cub::DeviceRunLengthEncode::Encode(scratch, bytes, input_.data(), results,
                                                      run_lengths_.found.data<int>(),
                                                      result_count_.found.data<int>(), count);
        case Call::select: break;
        }
        return cub::DeviceSelect::If(scratch, bytes, input_.data(), results, result_count_.found.data<int>(),
                                     count, HasEntryFrom{table_.data(), job_.least_entry});
    }

    void compare(std::uint32_t* differs) const override {
        for (const Output* output : {&results_, &run_lengths_, &result_count_}) {
            find_difference<<<1024, 256>>>(output->expected.data(), output->found.data(),
                                           output->expected.size(), differs);
        }
    }

private:
    bool is_sum() const { return job_.call == Call::sum || job_.call == Call::segmented_sum; }

    const PrimitiveJob& job_;
    DeviceWords input_;
    DeviceWords table_;
    Output results_;
    Output run_lengths_;
    Output result_count_;
};

} // namespace

std::vector<std::uint64_t> time_primitive(const PrimitiveJob& job, std::size_t runs) {
    std::vector<std::unique_ptr<Run>> only_run;
    only_run.push_back(std::make_unique<PrimitiveRun>(job));
    return time_runs(only_run, std::vector<std::size_t>(runs));
}

} // namespace glsort::cub_bench
