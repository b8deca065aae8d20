// Times runs with CUDA's events, and checks each result. Every .cu file gets its own copy of the kernels.
#pragma once

#include "device.cuh"

#include <algorithm>
#include <memory>

namespace glsort::cub_bench {
namespace {

constexpr std::uint32_t warm_up_runs = 2;

__global__ void find_difference(const std::uint32_t* a, const std::uint32_t* b, std::size_t size,
                                std::uint32_t* differs) {
    for (std::size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < size; i += gridDim.x * blockDim.x) {
        if (a[i] != b[i]) *differs = 1;
    }
}

// Holds the stream while the host queues the sort, so that CUB is not charged for its launches. The GL side
// does the same.
__global__ void hold_stream() {
    const long long start = clock64();
    while (clock64() - start < 400000) {
    }
}

struct Event {
    Event() { check(cudaEventCreate(&handle)); }
    Event(const Event&) = delete;
    Event& operator=(const Event&) = delete;
    ~Event() { cudaEventDestroy(handle); }
    cudaEvent_t handle = nullptr;
};

/// Nanoseconds for each turn, which names a run.
std::vector<std::uint64_t> time_runs(const std::vector<std::unique_ptr<Run>>& runs,
                                     const std::vector<std::size_t>& turns) {
    std::size_t most_bytes = 0;
    for (const auto& run : runs) {
        std::size_t bytes = 0;
        check(run->sort(nullptr, bytes));
        most_bytes = std::max(most_bytes, bytes);
    }
    const DeviceWords scratch(most_bytes / 4 + 1);
    const DeviceWords differs(Words{0});
    const Event start;
    const Event end;
    const auto time = [&](Run& run) {
        run.restore();
        hold_stream<<<1, 1>>>();
        check(cudaEventRecord(start.handle));
        check(run.sort(scratch.data(), most_bytes));
        check(cudaEventRecord(end.handle));
        run.compare(differs.data());
        check(cudaGetLastError());
        std::uint32_t is_wrong = 0;
        check(cudaMemcpy(&is_wrong, differs.data(), 4, cudaMemcpyDeviceToHost));
        if (is_wrong != 0) throw std::runtime_error("CUB's result differs from the CPU's");
        float milliseconds = 0;
        check(cudaEventElapsedTime(&milliseconds, start.handle, end.handle));
        return static_cast<std::uint64_t>(1e6 * milliseconds);
    };
    for (std::uint32_t i = 0; i < warm_up_runs; ++i)
        time(*runs[i % runs.size()]);
    std::vector<std::uint64_t> samples;
    for (const std::size_t turn : turns)
        samples.push_back(time(*runs[turn]));
    return samples;
}

} // namespace
} // namespace glsort::cub_bench
