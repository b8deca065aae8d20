// A plan is a list of dispatches, each with the ranges that it reads and writes. It holds no GL name.
#pragma once

#include "plan/kernel.hpp"
#include "plan/request.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace glsort::detail {

/// Bytes of one slot, counted from the start of the caller's range.
struct Range {
    Slot slot = Slot::none;
    std::uint64_t offset = 0;
    std::uint64_t size = 0;

    [[nodiscard]] bool empty() const { return size == 0; }
    [[nodiscard]] Range part(std::uint64_t part_offset, std::uint64_t part_size) const {
        return {slot, offset + part_offset, part_size};
    }
    [[nodiscard]] bool overlaps(const Range& other) const {
        return slot == other.slot &&
               std::max(offset, other.offset) < std::min(offset + size, other.offset + other.size);
    }
};

struct Binding {
    Range range;
    bool written = false;
};

inline Binding reads(Range range) {
    return {range, false};
}
inline Binding writes(Range range) {
    return {range, true};
}

enum class Stage {
    launch,
    histogram,
    scan,
    scatter,
    top_scatter,
    finish,
    copy,
    tile_sort,
    classify,
    short_segments,
    medium_segments,
    indices,
    gather,
    cull,
    depth_keys,
    partition,
    merge,
};

const char* to_string(Stage stage);

using TableRow = std::array<std::uint32_t, 4>;

struct Step {
    Parameters parameters;
    Kernel kernel;
    Stage stage = Stage::launch;
    /// -1 for a step that belongs to no single pass. One stage of one pass may take several steps.
    int pass = -1;
    std::array<Binding, binding_count> bindings{};
    /// The number of groups, or with `indirect` the most that the GPU will ask for.
    std::uint32_t groups = 0;
    Range indirect;
    /// The rows of Plan::table for the shader's second uniform array.
    std::uint32_t table_first = 0;
    std::uint32_t table_rows = 0;
};

enum class Method { none, single_tile, merged_tiles, small_tiles, tiles, segments };

/// A set of radix kernels that is compiled and self-checked together.
struct Variant {
    Method method = Method::none;
    ElementFormat format;
};

inline bool operator==(const Variant& a, const Variant& b) {
    return a.method == b.method && a.format.key_words == b.format.key_words &&
           a.format.has_values == b.format.has_values;
}

/// Where the arrays and tables of a sort lie. Side 0 receives the result.
struct Layout {
    /// Keys, or the items of a merge sort.
    std::array<Range, 2> keys;
    std::array<Range, 2> values;
    /// Mapped by the state_ constants of shader_interface.hpp.
    Range state;
    std::uint32_t tile_size = 0;
};

struct Plan {
    std::vector<Step> steps;
    std::vector<TableRow> table;
    Variant variant;
    Layout layout;
};

} // namespace glsort::detail
