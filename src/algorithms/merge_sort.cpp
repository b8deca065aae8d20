// Sorts each tile, then merges runs of doubling length. Each pass first finds where its output tiles split
// their two runs: Green, McColl and Bader, "GPU merge path: a GPU merging algorithm" (2012).
#include "algorithms/merge_sort.hpp"

namespace glsort::detail {
namespace {

constexpr std::uint32_t partition_group_size = 32;

Shape shape_of(const Platform& platform, const MergeJob& job) {
    // Each item more inlines the comparator, with its loads, several times more.
    if (job.by_index) return {256, 3};
    const Tuning& tuning = platform.tuning(merge_format);
    return job.item_words() <= 2 ? tuning.merge.tile : tuning.merge.wide_tile;
}

struct MergeTables {
    MergeTables(TableArena& tables, std::uint64_t tiles)
        : broken_passes(tables.take(max_merge_passes)), splits(tables.take(2 * tiles)) {}

    /// Set for a pass in which the comparator contradicted itself.
    Range broken_passes;
    /// Where each output tile begins and ends in its left run.
    Range splits;
};

/// For shaders/merge_sort/items.glsl.
Step item_step(const Builder& builder, const MergeJob& job, Step step, const Range& source) {
    step.kernel.user_code = job.comparator;
    builder.declare_count(step);
    step.define("ITEM_WORDS", job.item_words());
    step.define("BY_INDEX", job.by_index);
    step.set("record_words", job.record_words);
    step.set("tile_size", shape_of(builder.platform(), job).tile());
    step.bind("source", reads(source));
    if (job.by_index) step.bind("records", reads(job.records));
    step.bind_for_user("buffer_0", job.user_buffers[0]);
    step.bind_for_user("buffer_1", job.user_buffers[1]);
    return step;
}

void add_pass(Builder& builder, const MergeJob& job, const MergeTables& tables, int pass, const Range& source,
              const Range& target) {
    const Shape shape = shape_of(builder.platform(), job);
    const auto pass_step = [&](Name file, Shape own_shape, Name stage, Access (*use)(Range)) {
        Step step = item_step(builder, job, {file, own_shape, stage, pass}, source);
        step.set("pass", static_cast<std::uint64_t>(pass));
        step.set("run_tiles", 1U << pass);
        step.table("broken_passes", use(tables.broken_passes));
        step.table("splits", use(tables.splits));
        return step;
    };
    // Each probe more inlines the comparator once more.
    const Shape probes{partition_group_size, shape.items > 7 ? 3U : 1U};
    builder.add(pass_step("merge_sort/partition.comp", probes, "partition", writes),
                builder.elements((partition_group_size - 1) * shape.tile()));

    Step merge = pass_step("merge_sort/merge.comp", shape, "merge", reads);
    merge.bind("target", writes(target));
    const std::uint32_t resident =
        job.by_index ? 0 : builder.platform().tuning(merge_format).merge.persistent_merges;
    const Work work = builder.strided(merge, builder.elements(shape.tile()), resident);
    builder.add(merge, work);
}

} // namespace

std::uint32_t merge_tile(const Platform& platform, const MergeJob& job) {
    return shape_of(platform, job).tile();
}

std::uint64_t state_bytes(const Platform& platform, const MergeJob& job, std::uint64_t count) {
    TableArena arena;
    MergeTables(arena, divide_up(count, shape_of(platform, job).tile()));
    return arena.state_bytes();
}

void add_boundaries(const Platform& platform, const MergeJob& job, Counts& counts) {
    const std::uint64_t tile = shape_of(platform, job).tile();
    counts.insert(counts.end(), {tile, 2 * tile, 4 * tile, (partition_group_size - 1) * tile});
}

void add_sort(Builder& builder, const MergeJob& job) {
    const Shape shape = shape_of(builder.platform(), job);
    TableArena arena = builder.tables();
    const MergeTables tables(arena, divide_up(builder.count(), shape.tile()));
    int passes = 0;
    while (std::uint64_t{shape.tile()} << passes < builder.count())
        ++passes;
    // The last pass ends in the target.
    const auto before_pass = [&](int pass) { return (passes - pass) % 2 == 0 ? job.target : job.alternate; };

    Step tiles = item_step(builder, job, {"merge_sort/sort_tiles.comp", shape, "tile sort"}, job.target);
    tiles.constant("MAX_MERGE_PASSES", max_merge_passes);
    tiles.bind("target", writes(before_pass(0)));
    tiles.table("broken_passes", writes(tables.broken_passes));
    builder.add(tiles, builder.elements(shape.tile()));
    for (int pass = 0; pass < passes; ++pass)
        add_pass(builder, job, tables, pass, before_pass(pass), before_pass(pass + 1));
}

} // namespace glsort::detail
