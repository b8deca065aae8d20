// CUB's sorts behind plain C++, so that nvcc compiles nothing else.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace glsort::cub_bench {

enum class Algorithm {
    keys_u16,
    pairs_u16,
    keys_u32,
    pairs_u32,
    keys_f32,
    pairs_f32,
    keys_u64,
    pairs_u64,
    merge_ivec2,
    segmented_pairs_u32,
    /// As many as `sorted_keys` holds.
    least_keys_u32,
    scan,
};

using Words = std::vector<std::uint32_t>;

/// For depth order, back to front. Kernels take it as it is.
struct View {
    float model_view[16]; // NOLINT(*-avoid-c-arrays)
    float projection[16]; // NOLINT(*-avoid-c-arrays)
    bool culls;
    /// The floats from one position to the next.
    int stride;
    /// With fewer than 32, a key counts even steps from `min_depth` to `max_depth`.
    int key_bits;
    float min_depth;
    float max_depth;
    int visible;
};

struct Job {
    /// With it, the keys are positions.
    std::optional<View> view;
    Algorithm algorithm = Algorithm::keys_u32;
    /// `DeviceMergeSort` takes the place of `DeviceRadixSort`, and compares whole keys.
    bool merges = false;
    int count = 0;
    int begin_bit = 0;
    int end_bit = 32;
    /// Never null. Those that the algorithm does not use are empty.
    const Words* keys = nullptr;
    const Words* values = nullptr;
    const Words* offsets = nullptr;
    const Words* sorted_keys = nullptr;
    const Words* sorted_values = nullptr;
};

std::string cub_version();
std::vector<std::string> cuda_devices();
void use_cuda_device(int device);

/// Nanoseconds for each turn, which names a job. Throws std::runtime_error on a CUDA error or a wrong result.
std::vector<std::uint64_t> time_jobs(const std::vector<Job>& jobs, const std::vector<std::size_t>& turns);

} // namespace glsort::cub_bench
