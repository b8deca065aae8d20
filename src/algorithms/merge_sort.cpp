#include "algorithms/tuning.hpp"

namespace glsort::detail {

MergeSortPolicy::MergeSortPolicy(const PolicyTarget& target) {
    tile.group_size = wide_tile.group_size = target.device.usual_group_size();
    if (target.is(Vendor::nvidia)) {
        tile = {256, 11};
        wide_tile = {256, 5};
        if (target.device.cores != 0) persistent_merges = 2;
    }
    if (target.is(Vendor::software)) tile = wide_tile = {256, 3};
}

bool MergeSortPolicy::fits(const Device& device, const BlockPolicy& /*block*/) const {
    // Shared memory holds the items, a split for each invocation, and a flag.
    const auto has_room = [&](Shape shape, std::uint32_t item_bytes) {
        return group_fits(device, shape, shape.tile() * item_bytes + 4 * shape.group_size + 16);
    };
    return has_room(tile, 8) && has_room(wide_tile, 16);
}

namespace {

constexpr std::uint32_t partition_group_size = 32;

Shape shape_of(const Platform& platform, const MergeJob& job) {
    // Every further item would inline the comparator, with its loads, several more times.
    if (job.by_index) return {platform.device.usual_group_size(), 3};
    const Tuning& tuning = platform.tuning(merge_format);
    return job.item_words() <= 2 ? tuning.merge_sort.tile : tuning.merge_sort.wide_tile;
}

struct MergeStorage {
    MergeStorage(TempArena& temp, std::uint64_t tiles)
        : broken_passes(temp.take(max_merge_passes)), splits(temp.take(2 * tiles)) {}

    /// A word is set for each pass in which the comparator contradicted itself.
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

void add_pass(Builder& builder, const MergeJob& job, const MergeStorage& temp, int pass, const Range& source,
              const Range& target) {
    const Shape shape = shape_of(builder.platform(), job);
    const auto pass_step = [&](Name file, Shape own_shape, Name stage, Access (*use)(Range)) {
        Step step = item_step(builder, job, {file, own_shape, stage, pass}, source);
        step.set("pass", static_cast<std::uint64_t>(pass));
        step.set("run_tiles", 1U << pass);
        step.bind_temp("broken_passes", use(temp.broken_passes));
        step.bind_temp("splits", use(temp.splits));
        return step;
    };
    // Every further probe inlines the comparator again.
    const Shape probes{partition_group_size, shape.items > 7 ? 3U : 1U};
    builder.add(pass_step("merge_sort/partition.comp", probes, "partition", writes),
                builder.elements((partition_group_size - 1) * shape.tile()));

    Step merge = pass_step("merge_sort/merge.comp", shape, "merge", reads);
    merge.bind("target", writes(target));
    const std::uint32_t persistent_groups =
        job.by_index ? 0 : builder.platform().tuning(merge_format).merge_sort.persistent_merges;
    const Work work = builder.make_persistent(merge, builder.elements(shape.tile()), persistent_groups);
    builder.add(merge, work);
}

} // namespace

std::uint32_t merge_tile(const Platform& platform, const MergeJob& job) {
    return shape_of(platform, job).tile();
}

std::uint64_t temp_storage_bytes(const Platform& platform, const MergeJob& job, std::uint64_t count) {
    TempArena arena;
    MergeStorage(arena, divide_up(count, shape_of(platform, job).tile()));
    return arena.bytes();
}

void add_boundaries(const Platform& platform, const MergeJob& job, Counts& counts) {
    const std::uint64_t tile = shape_of(platform, job).tile();
    counts.insert(counts.end(), {tile, 2 * tile, 4 * tile, (partition_group_size - 1) * tile});
}

void add_sort(Builder& builder, const MergeJob& job) {
    const Shape shape = shape_of(builder.platform(), job);
    TempArena arena = builder.temp_arena();
    const MergeStorage temp(arena, divide_up(builder.count(), shape.tile()));
    int passes = 0;
    while (std::uint64_t{shape.tile()} << passes < builder.count())
        ++passes;
    // The last pass ends in the target.
    const auto before_pass = [&](int pass) { return (passes - pass) % 2 == 0 ? job.target : job.alternate; };

    Step tiles = item_step(builder, job, {"merge_sort/sort_tiles.comp", shape, "tile sort"}, job.target);
    tiles.constant("MAX_MERGE_PASSES", max_merge_passes);
    tiles.bind("target", writes(before_pass(0)));
    tiles.bind_temp("broken_passes", writes(temp.broken_passes));
    Work work = builder.elements(shape.tile());
    // A group merges its threads' runs in pairs, until one is left.
    work.passes = bits_below(shape.group_size);
    builder.add(tiles, work);
    for (int pass = 0; pass < passes; ++pass)
        add_pass(builder, job, temp, pass, before_pass(pass), before_pass(pass + 1));
}

} // namespace glsort::detail
