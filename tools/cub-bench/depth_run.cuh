// Depth order as a CUDA renderer would do it: one kernel culls and writes the keys, and CUB sorts them.
// It has two advantages over glsort. The host knows the visible count, and culling need not keep ties in
// order.
#pragma once

#include "device.cuh"

#include <cub/block/block_scan.cuh>
#include <cub/device/device_merge_sort.cuh>
#include <cub/device/device_radix_sort.cuh>

namespace glsort::cub_bench {

constexpr int key_threads = 256;
constexpr int key_items = 4;

// Rounded as glsort's documentation says, so that both sort the same keys.
__device__ inline float row_times(const float* matrix, int row, float3 point) {
    const float two = __fadd_rn(__fmul_rn(matrix[row], point.x), __fmul_rn(matrix[4 + row], point.y));
    return __fadd_rn(__fadd_rn(two, __fmul_rn(matrix[8 + row], point.z)), matrix[12 + row]);
}

__device__ inline float3 point_at(const View& view, const float* positions, std::size_t i) {
    const float* first = positions + i * view.stride;
    return {first[0], first[1], first[2]};
}

// A step's number is stored as the bits of a float, which have the same order.
__device__ inline float key_of(const View& view, float3 point) {
    const float depth = -row_times(view.model_view, 2, point);
    if (view.key_bits == 32) return depth;
    const float fraction = __saturatef((depth - view.min_depth) * __frcp_rn(view.max_depth - view.min_depth));
    return __uint_as_float(static_cast<std::uint32_t>(fraction * ((1U << view.key_bits) - 1)));
}

__device__ inline bool is_in_frustum(const View& view, float3 point) {
    const float3 seen{row_times(view.model_view, 0, point), row_times(view.model_view, 1, point),
                      row_times(view.model_view, 2, point)};
    const float w = row_times(view.projection, 3, seen);
    return fabsf(row_times(view.projection, 0, seen)) < w && fabsf(row_times(view.projection, 1, seen)) < w &&
           fabsf(row_times(view.projection, 2, seen)) <= w;
}

__global__ void write_keys(View view, const float* positions, int count, float* keys,
                           std::uint32_t* indices) {
    for (int item = 0; item < key_items; ++item) {
        const int i = (blockIdx.x * key_items + item) * key_threads + threadIdx.x;
        if (i >= count) return;
        keys[i] = key_of(view, point_at(view, positions, i));
        indices[i] = i;
    }
}

__global__ void write_visible_keys(View view, const float* positions, int count, float* keys,
                                   std::uint32_t* indices, std::uint32_t* visible_count) {
    using Scan = cub::BlockScan<int, key_threads>;
    __shared__ Scan::TempStorage scan;
    __shared__ std::uint32_t block_start;
    __shared__ float block_keys[key_threads * key_items];
    __shared__ std::uint32_t block_indices[key_threads * key_items];

    const int first = blockIdx.x * key_items * key_threads + threadIdx.x;
    float depths[key_items];
    int visible[key_items];
    for (int item = 0; item < key_items; ++item) {
        const float3 point = point_at(view, positions, min(first + item * key_threads, count - 1));
        depths[item] = key_of(view, point);
        visible[item] = first + item * key_threads < count && is_in_frustum(view, point);
    }
    int slots[key_items];
    int total = 0;
    Scan(scan).ExclusiveSum(visible, slots, total);
    if (threadIdx.x == 0) block_start = atomicAdd(visible_count, total);
    for (int item = 0; item < key_items; ++item) {
        if (visible[item] == 0) continue;
        block_keys[slots[item]] = depths[item];
        block_indices[slots[item]] = first + item * key_threads;
    }
    __syncthreads();
    for (int slot = threadIdx.x; slot < total; slot += key_threads) {
        keys[block_start + slot] = block_keys[slot];
        indices[block_start + slot] = block_indices[slot];
    }
}

__global__ void find_other_depth(View view, const float* positions, const std::uint32_t* expected,
                                 const std::uint32_t* found, std::uint32_t* differs) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < view.visible; i += gridDim.x * blockDim.x) {
        const auto bits_at = [&](std::uint32_t index) {
            return __float_as_int(key_of(view, point_at(view, positions, index)));
        };
        // glsort rounds its steps in another way, so a depth may lie one step off.
        const long long distance = llabs(static_cast<long long>(bits_at(expected[i])) - bits_at(found[i]));
        const bool is_tie = view.key_bits < 32 ? distance <= 1 : view.culls && distance == 0;
        if (expected[i] != found[i] && !is_tie) *differs = 1;
    }
}

class DepthRun final : public Run {
public:
    explicit DepthRun(const Job& job)
        : view_(*job.view), merges_(job.merges), count_(job.count), points_(*job.keys),
          expected_(*job.sorted_values), keys_{DeviceWords(count_), DeviceWords(count_)},
          indices_{DeviceWords(count_), DeviceWords(count_)} {}

    void restore() const override {
        check(cudaMemsetAsync(indices_[0].data(), 0, 4 * indices_[0].size()));
        check(cudaMemsetAsync(visible_count_.data(), 0, 4));
    }

    cudaError_t sort(void* scratch, std::size_t& bytes) override {
        cub::DoubleBuffer<float> keys(keys_[0].data<float>(), keys_[1].data<float>());
        cub::DoubleBuffer<std::uint32_t> indices(indices_[0].data(), indices_[1].data());
        const int blocks = (count_ - 1) / (key_threads * key_items) + 1;
        if (scratch != nullptr && view_.culls) {
            write_visible_keys<<<blocks, key_threads>>>(view_, points_.data<float>(), count_, keys.Current(),
                                                        indices.Current(), visible_count_.data());
        } else if (scratch != nullptr) {
            write_keys<<<blocks, key_threads>>>(view_, points_.data<float>(), count_, keys.Current(),
                                                indices.Current());
        }
        const cudaError_t error =
            merges_ ? cub::DeviceMergeSort::StableSortPairs(scratch, bytes, keys.Current(), indices.Current(),
                                                            view_.visible, cuda::std::greater<>{})
                    : cub::DeviceRadixSort::SortPairsDescending(scratch, bytes, keys, indices, view_.visible,
                                                                0, view_.key_bits);
        result_ = indices.Current();
        return error;
    }

    void compare(std::uint32_t* differs) const override {
        find_other_depth<<<1024, 256>>>(view_, points_.data<float>(), expected_.data(), result_, differs);
    }

private:
    View view_;
    bool merges_;
    int count_;
    DeviceWords points_;
    DeviceWords expected_;
    DeviceWords keys_[2];
    DeviceWords indices_[2];
    DeviceWords visible_count_{1};
    const std::uint32_t* result_ = nullptr;
};

} // namespace glsort::cub_bench
