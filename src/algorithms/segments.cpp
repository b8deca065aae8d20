// Sorts each segment by the algorithm for its length: counting, one tile, or table passes. Onesweep would
// need a histogram of every digit for each segment, which the bound on scratch rules out.
#include "algorithms/segments.hpp"

#include "algorithms/reduce_then_scan.hpp"
#include "algorithms/single_tile.hpp"

namespace glsort::detail {
namespace {

/// The count if there is a short segment, and otherwise 0.
constexpr Counter short_extent = Counter::first;
constexpr Counter listed_segments = Counter::second;
constexpr Counter listed_tiles = Counter::third;

/// Then long segments are rare, and what counts is how little their dispatches cost when they are empty.
bool are_mostly_short(const SortJob& job, std::uint64_t count) {
    return count <= short_segment * job.segments->count;
}

struct SegmentTables {
    SegmentTables(TableArena& tables, const Platform& platform, const SortJob& job, std::uint64_t count)
        : shape(platform.tuning(job.format()).segments.tile),
          tile_capacity(count <= shape.tile()
                            ? 0
                            : count / shape.tile() + std::min(job.segments->count, count / shape.tile())),
          segment_capacity(std::min(job.segments->count, count / (short_segment + 1))),
          segment_list(tables.take(2 * segment_capacity)), tile_list(tables.take(3 * tile_capacity)),
          progress(tables.take(progress_words)), passes(tables, tile_capacity) {
        if (are_mostly_short(job, count)) passes.has_chunks = false;
    }

    Shape shape;
    std::uint64_t tile_capacity;
    std::uint64_t segment_capacity;
    /// The begin and the length of each segment that fits one tile.
    Range segment_list;
    Range tile_list;
    Range progress;
    PassTables passes;
};

/// For shaders/segments/offsets.glsl.
void declare_offsets(const Builder& builder, Step& step, const Segments& segments) {
    builder.declare_direct_count(step);
    step.constant("SHORT_SEGMENT", short_segment);
    step.set("segment_count", segments.count);
    step.bind("segment_offsets", reads(segments.offsets));
}

/// For shaders/segments/bounds.glsl.
void declare_bounds(const Builder& builder, Step& step, const Segments& segments) {
    declare_offsets(builder, step, segments);
    step.bind("segment_ends",
              reads(segments.ends.value_or(segments.offsets.part(word_bytes, segments.count * word_bytes))));
}

void add_classify(Builder& builder, const SortJob& job, const SegmentTables& tables) {
    Step step("segments/classify.comp", {256, 1}, "classify");
    declare_bounds(builder, step, *job.segments);
    step.set("tile_size", tables.shape.tile());
    step.set("tile_capacity", tables.tile_capacity);
    step.set("segment_capacity", tables.segment_capacity);
    step.table("short_extent", writes(builder.counter(short_extent)));
    step.table("listed_segments", writes(builder.counter(listed_segments)));
    step.table("listed_tiles", writes(builder.counter(listed_tiles)));
    step.table("segment_list", writes(tables.segment_list));
    step.table("tile_list", writes(tables.tile_list));
    step.constant("PROGRESS_WORDS", progress_words);
    step.table("progress", writes(tables.progress));
    builder.add(step, Work{job.segments->count, step.kernel.shape.group_size});
}

/// Where segments follow each other, groups share the elements out. Otherwise they share the segments out.
void add_short_segments(Builder& builder, const SortJob& job) {
    const Segments& segments = *job.segments;
    Step step(segments.ends ? "segments/sort_scattered.comp" : "segments/sort_short.comp", {256, 8},
              "short segments");
    const std::uint32_t span = step.kernel.shape.tile() - short_segment;
    declare_elements(step, job, job.source, job.target);
    step.set("span", span);
    step.set("generates_values", job.generates_values);
    if (segments.ends) {
        // About so many fill one span.
        const auto per_group = std::clamp<std::uint64_t>(span * segments.count / builder.count(),
                                                         span / short_segment, step.kernel.shape.group_size);
        declare_bounds(builder, step, segments);
        declare_threads(step, builder.platform(), 0);
        step.define("WITHOUT_PAIR_BLOCKS", true);
        step.set("group_segments", per_group);
        return builder.add(step, Work{segments.count, narrow(per_group)});
    }
    declare_offsets(builder, step, segments);
    Work work{builder.count(), span, short_extent};
    if (are_mostly_short(job, builder.count())) work.counter.reset();
    builder.add(step, work);
}

class Segmented final : public Algorithm {
    [[nodiscard]] std::uint64_t limit(const Platform& /*platform*/, const SortJob& job) const override {
        return job.segments ? UINT64_MAX : 0;
    }

    void add_boundaries(const Platform& platform, const SortJob& job, Counts& counts) const override {
        const std::uint64_t tile = platform.tuning(job.format()).segments.tile.tile();
        counts.insert(counts.end(), {tile, 2 * tile, scan_chunk * tile});
    }

    void take_tables(const Platform& platform, const SortJob& job, std::uint64_t count,
                     TableArena& tables) const override {
        SegmentTables(tables, platform, job, count);
    }

    void add_steps(Builder& builder, const SortJob& job) const override {
        TableArena arena = builder.tables();
        const SegmentTables tables(arena, builder.platform(), job, builder.count());
        add_classify(builder, job, tables);
        // Where they need not wait for the lists, they run while those are made.
        const bool is_early = are_mostly_short(job, builder.count());
        if (is_early) add_short_segments(builder, job);
        const Platform& platform = builder.platform();
        const std::uint32_t groups =
            platform.tuning(job.format()).segments.persistent_groups * platform.device.cores;
        // Resident groups are cheap when idle and slower when busy, so there are two forms. The self-check
        // runs both.
        const bool resides =
            is_early && platform.shortcuts && !platform.every_pass && tables.shape.group_size == radix;
        const Persistence persistence{resides ? std::min(groups, platform.device.max_groups) : 0};
        if (persistence.groups == 0) builder.read_counters();
        if (!is_early) add_short_segments(builder, job);

        Step medium = tile_sort_step(builder, job, tables.shape, "medium segments", job.target);
        declare_listed(medium, persistence);
        medium.set("segment_capacity", tables.segment_capacity);
        medium.table("segment_list", reads(tables.segment_list));
        medium.table("listed_segments", reads(builder.counter(listed_segments)));
        builder.add(medium, persistence.work(tables.segment_capacity, listed_segments));
        if (tables.tile_capacity == 0) return;
        add_reduce_then_scan(
            builder, job, tables.shape, tables.passes,
            TileList{tables.tile_list, tables.tile_capacity, listed_tiles, persistence, tables.progress});
    }

    [[nodiscard]] std::vector<Sample> samples(const Tuning& tuning) const override {
        const std::uint32_t tile = tuning.segments.tile.tile();
        // An empty, a short, a medium and a long segment.
        const Sample few{{0, 0, 9, tile, 2 * tile + 77}};
        Sample mostly_empty = few;
        mostly_empty.offsets.insert(mostly_empty.offsets.begin(), few.offsets.back() / short_segment, 0);
        return {few, mostly_empty};
    }
};

constexpr Segmented segmented;

} // namespace

extern const Algorithm& segments_algorithm;
const Algorithm& segments_algorithm = segmented;

} // namespace glsort::detail
