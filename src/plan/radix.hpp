// The radix sort, as key sorts and depth sorts both use it.
#pragma once

#include "plan/builder.hpp"

namespace glsort::detail {

struct RadixJob {
    KeyOrder key;
    /// Side 0 receives the result. Values are empty for keys alone.
    std::array<Range, 2> keys;
    std::array<Range, 2> values;
    /// Where the input is. Only radix passes can start on side 1.
    std::uint32_t source_side = 0;
    /// The values are not read: they start as each element's position.
    bool generate_indices = false;
    bool segmented = false;
    std::uint64_t segment_count = 0;

    [[nodiscard]] ElementFormat format() const { return {key.words(), !values[0].empty()}; }
};

/// Word offsets in the state. The table of tiles comes first, at shader::state_table.
struct RadixState {
    std::uint32_t chunk_table = 0;
    std::uint32_t tile_list = 0;
    std::uint32_t segment_list = 0;
    std::uint64_t tile_capacity = 0;
    std::uint64_t segment_capacity = 0;
    std::uint64_t words = 0;
};

RadixState radix_state(const Tuning& tuning, std::uint64_t count);
RadixState segmented_state(const Tuning& tuning, std::uint64_t count, std::uint64_t segment_count);

/// The most elements that are sorted by merging tiles.
std::uint64_t merge_limit(const Planner& planner, const Tuning& tuning);
Method method_for(const Planner& planner, const Tuning& tuning, std::uint64_t count);
/// The methods that counts from 1 to `count` select.
void add_variants_up_to(const Planner& planner, ElementFormat format, std::uint64_t count, Needs& needs);
Shape tile_shape(const Tuning& tuning, Method method);

inline bool has_finish(const Tuning& tuning, Method method) {
    return method == Method::tiles && tuning.resident_finishes != 0;
}

/// The kernels of one variant. Those that its method does not use are not to be compiled.
struct RadixKernels {
    Kernel sort_tile;
    Kernel merge_runs;
    Kernel histogram;
    Kernel scan;
    Kernel scatter;
    Kernel finish;
    Kernel classify;
    Kernel sort_short;
};
RadixKernels radix_kernels(const Tuning& tuning, Path path, Variant variant);

/// Adds the steps of a job that has at least one element and one pass. The state is set, and so is a count on
/// the GPU, which segments always need.
void add_radix_sort(Builder& builder, const RadixJob& job);

/// For a segmented job with no pass: only finds which elements lie in segments.
void add_segment_range(Builder& builder, const RadixJob& job);

} // namespace glsort::detail
