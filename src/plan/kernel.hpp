// Names one compiled variant of one shader.
#pragma once

#include "plan/shader_interface.hpp"

#include <cstdint>
#include <tuple>

namespace glsort::detail {

enum class Shader {
    probe,
    launch,
    move,
    sort_tile,
    merge_runs,
    histogram,
    scan,
    scatter,
    onesweep_histogram,
    onesweep_scatter,
    finish,
    classify_segments,
    sort_short_segments,
    cull,
    cull_scan,
    depth_keys,
    record_layout,
    merge_tiles,
    merge_partition,
    merge,
};

/// How a tile finds each key's place among the keys of the same digit.
enum class Ranking : std::uint32_t {
    barriers = shader::ranking_barriers, ///< No subgroup operation.
    ballots = shader::ranking_ballots,
    atomics = shader::ranking_atomics, ///< Checked, and redone by ballots on a miss.
};

struct Shape {
    std::uint32_t group_size = 256;
    /// Elements that each invocation holds at once.
    std::uint32_t items = 1;

    [[nodiscard]] constexpr std::uint32_t tile() const { return group_size * items; }
};

/// Fields that a shader does not use keep their defaults, so that equal programs have equal names.
struct Kernel {
    Shader shader = Shader::launch;
    Shape shape;
    /// Words in a key, or in an item of the merge sort.
    std::uint32_t words = 1;
    bool has_values = false;
    bool segmented = false;
    Ranking ranking = Ranking::barriers;
    /// The narrowest subgroup that shared memory has room for.
    std::uint32_t min_width = 0;
    bool fixed_width = false;
    std::uint32_t lookback_batch = 0;
    bool tickets = false;
    /// A group takes several tiles, and loads the next while it works on one.
    bool prefetch = false;
    bool by_index = false;
    std::uint64_t comparator = 0;

    [[nodiscard]] auto fields() const {
        return std::tie(shader, shape.group_size, shape.items, words, has_values, segmented, ranking,
                        min_width, fixed_width, lookback_batch, tickets, prefetch, by_index, comparator);
    }
    [[nodiscard]] bool uses_subgroups() const { return ranking != Ranking::barriers; }
};

inline bool operator==(const Kernel& a, const Kernel& b) {
    return a.fields() == b.fields();
}

constexpr Kernel plain_kernel(Shader shader, Shape shape = {}) {
    Kernel kernel;
    kernel.shader = shader;
    kernel.shape = shape;
    return kernel;
}

} // namespace glsort::detail
