#include "depth_run.cuh"
#include "timing.cuh"

#include <cub/device/device_merge_sort.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_segmented_sort.cuh>
#include <cub/device/device_topk.cuh>
#include <cub/version.cuh>

#include <algorithm>

namespace glsort::cub_bench {
namespace {

/// Keys or values: the input, the expected result, and CUB's double buffer.
struct Array {
    Array(const Words& input, const Words& sorted)
        : before(input), after(sorted), front(input.size()), back(input.size()) {}

    void restore() const {
        check(cudaMemcpyAsync(front.data(), before.data(), 4 * before.size(), cudaMemcpyDeviceToDevice));
    }
    template <class T>
    cub::DoubleBuffer<T> buffers() const {
        return {front.data<T>(), back.data<T>()};
    }

    DeviceWords before, after, front, back;
    int result_side = 0;
};

struct ByXThenY {
    __device__ bool operator()(int2 a, int2 b) const { return a.x != b.x ? a.x < b.x : a.y < b.y; }
};

class KeyRun final : public Run {
public:
    explicit KeyRun(const Job& job)
        : job_(job), keys_(*job.keys, *job.sorted_keys), values_(*job.values, *job.sorted_values),
          offsets_(*job.offsets) {}

    void restore() const override {
        keys_.restore();
        values_.restore();
    }

    cudaError_t sort(void* scratch, std::size_t& bytes) override {
        switch (job_.algorithm) {
        case Algorithm::keys_u16: return radix_keys<std::uint16_t>(scratch, bytes);
        case Algorithm::pairs_u16: return radix_pairs<std::uint16_t>(scratch, bytes);
        case Algorithm::keys_u32: return sort_keys<std::uint32_t>(scratch, bytes);
        case Algorithm::keys_f32: return sort_keys<float>(scratch, bytes);
        case Algorithm::keys_u64: return sort_keys<std::uint64_t>(scratch, bytes);
        case Algorithm::pairs_u32: return sort_pairs<std::uint32_t>(scratch, bytes);
        case Algorithm::pairs_f32: return sort_pairs<float>(scratch, bytes);
        case Algorithm::pairs_u64: return sort_pairs<std::uint64_t>(scratch, bytes);
        case Algorithm::segmented_pairs_u32: return segmented_pairs(scratch, bytes);
        case Algorithm::least_keys_u32: return least_keys(scratch, bytes);
        case Algorithm::scan:
            keys_.result_side = 1;
            return cub::DeviceScan::ExclusiveSum(scratch, bytes, keys_.front.data(), keys_.back.data(),
                                                 job_.count);
        case Algorithm::merge_ivec2: break;
        }
        return cub::DeviceMergeSort::StableSortKeys(scratch, bytes, keys_.front.data<int2>(), job_.count,
                                                    ByXThenY{});
    }

    void compare(std::uint32_t* differs) const override {
        for (const Array* array : {&keys_, &values_}) {
            const DeviceWords& result = array->result_side == 0 ? array->front : array->back;
            find_difference<<<1024, 256>>>(array->after.data(), result.data(), array->after.size(), differs);
        }
    }

private:
    template <class Key, class Sort>
    cudaError_t with_double_buffers(Sort sort) {
        cub::DoubleBuffer<Key> keys = keys_.buffers<Key>();
        cub::DoubleBuffer<std::uint32_t> values = values_.buffers<std::uint32_t>();
        const cudaError_t error = sort(keys, values);
        keys_.result_side = keys.selector;
        values_.result_side = values.selector;
        return error;
    }

    template <class Key>
    cudaError_t radix_keys(void* scratch, std::size_t& bytes) {
        return with_double_buffers<Key>([&](auto& keys, auto& /*values*/) {
            return cub::DeviceRadixSort::SortKeys(scratch, bytes, keys, job_.count, job_.begin_bit,
                                                  job_.end_bit);
        });
    }

    template <class Key>
    cudaError_t radix_pairs(void* scratch, std::size_t& bytes) {
        return with_double_buffers<Key>([&](auto& keys, auto& values) {
            return cub::DeviceRadixSort::SortPairs(scratch, bytes, keys, values, job_.count, job_.begin_bit,
                                                   job_.end_bit);
        });
    }

    template <class Key>
    cudaError_t sort_keys(void* scratch, std::size_t& bytes) {
        if (!job_.merges) return radix_keys<Key>(scratch, bytes);
        return cub::DeviceMergeSort::StableSortKeys(scratch, bytes, keys_.front.data<Key>(), job_.count,
                                                    cuda::std::less<>{});
    }

    template <class Key>
    cudaError_t sort_pairs(void* scratch, std::size_t& bytes) {
        if (!job_.merges) return radix_pairs<Key>(scratch, bytes);
        return cub::DeviceMergeSort::StableSortPairs(scratch, bytes, keys_.front.data<Key>(),
                                                     values_.front.data(), job_.count, cuda::std::less<>{});
    }

    cudaError_t segmented_pairs(void* scratch, std::size_t& bytes) {
        const int* offsets = offsets_.data<int>();
        return with_double_buffers<std::uint32_t>([&](auto& keys, auto& values) {
            return cub::DeviceSegmentedSort::StableSortPairs(scratch, bytes, keys, values, job_.count,
                                                             static_cast<int>(offsets_.size() - 1), offsets,
                                                             offsets + 1);
        });
    }

    // DeviceTopK leaves them in any order.
    cudaError_t least_keys(void* scratch, std::size_t& bytes) {
        const auto wanted = static_cast<int>(keys_.after.size());
        const auto unordered = cuda::execution::require(cuda::execution::determinism::not_guaranteed,
                                                        cuda::execution::output_ordering::unsorted);
        std::size_t search_bytes = bytes;
        check(cub::DeviceTopK::MinKeys(scratch, search_bytes, keys_.front.data(), keys_.back.data(),
                                       job_.count, wanted, unordered));
        const cudaError_t error =
            cub::DeviceRadixSort::SortKeys(scratch, bytes, keys_.back.data(), keys_.front.data(), wanted);
        bytes = std::max(bytes, search_bytes);
        return error;
    }

    const Job& job_;
    Array keys_;
    Array values_;
    DeviceWords offsets_;
};

} // namespace

std::string cub_version() {
    return std::to_string(CUB_MAJOR_VERSION) + "." + std::to_string(CUB_MINOR_VERSION) + "." +
           std::to_string(CUB_SUBMINOR_VERSION);
}

std::vector<std::string> cuda_devices() {
    int count = 0;
    if (cudaGetDeviceCount(&count) != cudaSuccess) return {};
    std::vector<std::string> names;
    for (int device = 0; device < count; ++device) {
        cudaDeviceProp properties{};
        check(cudaGetDeviceProperties(&properties, device));
        names.emplace_back(properties.name);
    }
    return names;
}

void use_cuda_device(int device) {
    check(cudaSetDevice(device));
}

std::vector<std::uint64_t> time_jobs(const std::vector<Job>& jobs, const std::vector<std::size_t>& turns) {
    std::vector<std::unique_ptr<Run>> runs;
    for (const Job& job : jobs) {
        if (job.view) runs.push_back(std::make_unique<DepthRun>(job));
        if (!job.view) runs.push_back(std::make_unique<KeyRun>(job));
    }
    return time_runs(runs, turns);
}

} // namespace glsort::cub_bench
