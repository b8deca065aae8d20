#include "algorithms/reduce.hpp"

namespace glsort::detail {
namespace {

constexpr Shape reduce_shape{128, reduce_tile / 128};
constexpr std::uint32_t tile_levels = 3;
/// Three tiles above each other reach past the greatest count.
constexpr std::uint32_t tree_levels = 3 * tile_levels;

/// Where each level of the tree begins, in nodes.
struct TreeLayout {
    TreeLayout(const ReduceJob& job, std::uint64_t count) {
        std::uint64_t size = std::max<std::uint64_t>(count, 1);
        const auto add_level = [this](std::uint32_t level, std::uint64_t level_nodes) {
            rows[level] = {narrow(nodes)};
            // A node's children are loaded together, also where some do not exist.
            nodes += round_up(level_nodes, reduce_fan_in);
        };
        for (std::uint32_t level = 0; level < tree_levels && (level == 0 || size > 1); level += tile_levels) {
            size = divide_up(size, reduce_tile);
            // A whole input needs only the tiles' roots.
            add_level(level + 1, job.segment_offsets ? size * reduce_fan_in * reduce_fan_in : 0);
            add_level(level + 2, job.segment_offsets ? size * reduce_fan_in : 0);
            add_level(level + 3, size);
        }
    }

    std::array<Row, tree_levels + 1> rows{};
    std::uint64_t nodes = 0;
};

/// For shaders/reduce/tree.glsl.
void declare_tree(Builder& builder, Step& step, const ReduceJob& job, const Access& nodes) {
    const TreeLayout layout(job, builder.count());
    builder.attach_rows(step, layout.rows.data(), narrow(layout.rows.size()));
    builder.declare_direct_count(step);
    declare_key(step, {job.type, job.op == Reduction::min ? Order::descending : Order::ascending});
    step.define("FINDS_GREATEST", job.op != Reduction::sum);
    step.define("ADDS_FLOATS", job.op == Reduction::sum && job.type == KeyType::f32);
    step.define("HAS_INDICES", job.indices.has_value());
    step.constant("WIDTH", job.width());
    step.set("components", job.components);
    step.set("stride", job.stride_words);
    const std::uint64_t elements = job.elements_in(job.source.size / word_bytes);
    step.set("source_elements", elements);
    step.set("packed_elements", job.is_packed() ? job.source.size / word_bytes / job.width() : 0);
    // A stray index reads element 0. The binding of an empty range has room for one.
    step.bind("source", reads(elements != 0 ? job.source : Range{}));
    if (job.indices) step.bind("indices", reads(*job.indices));
    step.bind("nodes", nodes);
}

/// For shaders/reduce/tile.glsl.
Step tile_step(Builder& builder, Name file, const ReduceJob& job, const Range& nodes) {
    const bool is_whole = !job.segment_offsets;
    Step step(file, reduce_shape, is_whole ? "reduce" : "partial results");
    declare_tree(builder, step, job, writes(nodes));
    // The children of two wide nodes would leave AMD's GCN one wave a SIMD.
    step.define("LOADS_BOTH_NODES", job.width() <= 2 || builder.device().vendor != Vendor::amd);
    step.set("keeps_all_levels", !is_whole);
    step.bind("output", writes(is_whole ? job.output : Range{}));
    return step;
}

/// Without elements, one group still writes the identity.
Work tiles_of(std::uint64_t size) {
    return {std::max<std::uint64_t>(size, 1), reduce_tile};
}

void add_chained_tree(Builder& builder, const ReduceJob& job, const Range& nodes) {
    Variant variant;
    variant.is_chained = true;
    builder.set_variant(variant);
    Step step = tile_step(builder, "reduce/chained.comp", job, nodes);
    const std::uint64_t counters = 1 + divide_up(builder.count(), std::uint64_t{reduce_tile} * reduce_tile);
    step.bind("arrivals", writes({OperandId::self_clearing, 0, counters * word_bytes}));
    // Counting its roots costs a group a fence and an atomic, so no more groups run than fill a large GPU.
    constexpr std::uint64_t usual_groups = 1024;
    Work tiles = tiles_of(builder.count());
    const std::uint64_t group_tiles = std::min<std::uint64_t>(
        power_of_two_from(narrow(divide_up(tiles.units, usual_groups * reduce_tile))), 16);
    step.set("group_tiles", group_tiles);
    tiles.units_per_group *= narrow(group_tiles);
    builder.add(step, tiles);
}

void add_tree_by_levels(Builder& builder, const ReduceJob& job, const Range& nodes) {
    Step step = tile_step(builder, "reduce/levels.comp", job, nodes);
    std::uint64_t size = builder.count();
    for (std::uint32_t level = 0; level == 0 || size > 1; level += tile_levels) {
        step.set("level", level);
        builder.add(step, tiles_of(size));
        size = divide_up(size, reduce_tile);
    }
}

void add_segment_results(Builder& builder, const ReduceJob& job, const Range& offsets, const Range& nodes) {
    Step step("reduce/segments.comp", {reduce_shape.group_size, 1}, "reduce segments");
    declare_tree(builder, step, job, reads(nodes));
    step.set("segment_count", job.segment_count);
    step.set("segment_count_on_gpu", !job.segment_count_word.empty());
    step.bind("segment_count", reads(job.segment_count_word));
    step.bind("segment_offsets", reads(offsets));
    step.bind("output", writes(job.output));
    Work segments{job.segment_count, step.kernel.shape.group_size};
    // Unless segments overlap, each costs about as much as the children of two nodes.
    segments.passes = 2 * reduce_fan_in;
    builder.add(step, segments);
}

} // namespace

std::uint64_t reduce_storage_bytes(const ReduceJob& job, std::uint64_t count) {
    return TreeLayout(job, count).nodes * job.width() * word_bytes;
}

void add_reduce(Builder& builder, const ReduceJob& job, const Range& nodes) {
    (job.may_chain ? add_chained_tree : add_tree_by_levels)(builder, job, nodes);
    if (job.segment_offsets) add_segment_results(builder, job, *job.segment_offsets, nodes);
}

} // namespace glsort::detail
