// CUB's reductions, run-length encoding and selection of u32, behind plain C++.
#pragma once

#include "cub_sorts.hpp"

namespace glsort::cub_bench {

enum class Call { sum, segmented_sum, encode_runs, select };

struct PrimitiveJob {
    Call call = Call::sum;
    Words input;
    /// These are the segments' offsets. A selection keeps a word if its entry here is at least `least_entry`.
    Words table;
    std::uint32_t least_entry = 0;
    /// The sums, the runs' keys or the selected words.
    Words results;
    Words run_lengths;
};

/// Nanoseconds for each run. Throws std::runtime_error on a CUDA error or a wrong result.
std::vector<std::uint64_t> time_primitive(const PrimitiveJob& job, std::size_t runs);

} // namespace glsort::cub_bench
