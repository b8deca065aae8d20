#include "algorithms/reduce_then_scan.hpp"

namespace glsort::detail {

SegmentPolicy::SegmentPolicy(const PolicyTarget& target) {
    if (target.is(Vendor::nvidia) && target.path != Path::portable) persistent_groups = 2;
    if (target.is(Vendor::amd, Path::subgroup)) tile = {512, 8};
    tile = BlockPolicy(target).fitted(target.device, tile);
}

namespace {

/// This counter holds the count if there is a short segment, and otherwise 0.
constexpr Counter short_extent = Counter::first;
constexpr Counter listed_segments = Counter::second;
constexpr Counter listed_tiles = Counter::third;
/// Only the first kernel has a binding to spare for the caller's number of segments, so it copies that here.
constexpr Counter live_segments = Counter::fourth;

/// Where segments are longer than this on average, short ones are ranked in runs that are then merged.
constexpr std::uint32_t counted_run = 32;

/// Then long segments are rare, and what counts is how little their dispatches cost when they are empty.
bool are_mostly_short(const SortJob& job, std::uint64_t count) {
    return count <= short_segment * job.segments->count;
}

/// Sorting a segment costs about a radix pass for each byte of its keys. The bit range is left out of this,
/// so that it decides no kernel.
std::uint32_t most_passes(const SortJob& job) {
    return narrow(job.key.words() * word_bytes);
}

Work with_all_passes(Work work, const SortJob& job) {
    work.passes = most_passes(job);
    return work;
}

/// Persistent workgroups run all passes in one dispatch, which bounds their count.
std::uint64_t most_for_persistent_groups(const Platform& platform, const SortJob& job) {
    return platform.device.dispatch_budget() / most_passes(job);
}

struct SegmentStorage {
    SegmentStorage(TempArena& temp, const Platform& platform, const SortJob& job, std::uint64_t count)
        : shape(platform.tuning(job.format()).segments.tile),
          tile_capacity(count <= shape.tile()
                            ? 0
                            : count / shape.tile() + std::min(job.segments->count, count / shape.tile())),
          segment_capacity(std::min(job.segments->count, count / (short_segment + 1))),
          segment_list(temp.take(2 * segment_capacity)), tile_list(temp.take(3 * tile_capacity)),
          progress(temp.take(progress_words)), passes(temp, tile_capacity) {
        if (are_mostly_short(job, count)) passes.has_chunks = false;
    }

    Shape shape;
    std::uint64_t tile_capacity;
    std::uint64_t segment_capacity;
    /// The begin and the length of each segment that fits one tile.
    Range segment_list;
    Range tile_list;
    Range progress;
    PassStorage passes;
};

/// For shaders/segments/offsets.glsl.
void declare_offsets(const Builder& builder, Step& step, const Segments& segments) {
    step.constant("SHORT_SEGMENT", short_segment);
    step.set("segment_count", segments.count);
    step.bind("segment_offsets", reads(segments.offsets));
    step.define("SEGMENTS_ON_GPU", !segments.count_word.empty());
    // A step that leaves the temporary storage alone need not wait for the lists.
    if (segments.count_word.empty()) return builder.declare_direct_count(step);
    builder.declare_count(step);
    step.bind_temp("live_segments", reads(builder.counter(live_segments)));
}

/// For shaders/segments/bounds.glsl.
void declare_bounds(const Builder& builder, Step& step, const Segments& segments) {
    declare_offsets(builder, step, segments);
    step.bind("segment_ends",
              reads(segments.ends.value_or(segments.offsets.part(word_bytes, segments.count * word_bytes))));
}

void add_classify(Builder& builder, const SortJob& job, const SegmentStorage& temp) {
    Step step("segments/classify.comp", {builder.device().usual_group_size(), 1}, "classify");
    declare_bounds(builder, step, *job.segments);
    if (!job.segments->count_word.empty()) {
        step.bind("segment_count_buffer", reads(job.segments->count_word));
        step.bind_temp("live_segments", writes(builder.counter(live_segments)));
    }
    step.set("tile_size", temp.shape.tile());
    step.set("tile_capacity", temp.tile_capacity);
    step.set("segment_capacity", temp.segment_capacity);
    step.bind_temp("short_extent", writes(builder.counter(short_extent)));
    step.bind_temp("listed_segments", writes(builder.counter(listed_segments)));
    step.bind_temp("listed_tiles", writes(builder.counter(listed_tiles)));
    step.bind_temp("segment_list", writes(temp.segment_list));
    step.bind_temp("tile_list", writes(temp.tile_list));
    step.constant("PROGRESS_WORDS", progress_words);
    step.bind_temp("progress", writes(temp.progress));
    builder.add(step, Work{job.segments->count, step.kernel.shape.group_size});
}

/// Where segments follow each other, groups share the elements out. Otherwise they share the segments out.
void add_short_segments(Builder& builder, const SortJob& job) {
    const Segments& segments = *job.segments;
    Step step(segments.ends ? "segments/sort_scattered.comp" : "segments/sort_short.comp",
              {builder.device().usual_group_size(), 8}, "short segments");
    const std::uint32_t span = step.kernel.shape.tile() - short_segment;
    declare_elements(step, job, job.source, job.target);
    step.define("MERGES_RUNS", builder.count() > counted_run * segments.count);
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
        return builder.add(step, with_all_passes({segments.count, narrow(per_group)}, job));
    }
    declare_offsets(builder, step, segments);
    Work work{builder.count(), span, short_extent};
    if (are_mostly_short(job, builder.count())) work.counter.reset();
    builder.add(step, with_all_passes(work, job));
}

Step select_step(const Builder& builder, const SortJob& job) {
    // Small groups waste few threads on the few candidates. Their list fits any medium segment's first row.
    constexpr Shape shape{64, short_segment / 64};
    static_assert(2 * most_selected_in_segment <= shape.tile());
    Step step("segments/select.comp", shape, "select in segments");
    builder.declare_count(step);
    declare_elements(step, job, job.source, job.target);
    step.set("limit", job.wanted);
    step.set("columns", round_up(2 * job.wanted, shape.group_size));
    return step;
}

class Segmented final : public Algorithm {
public:
    explicit constexpr Segmented(bool selects) : selects_(selects) {}

private:
    [[nodiscard]] const char* name() const override {
        return selects_ ? "segmented select" : "segmented sort";
    }
    [[nodiscard]] bool takes_segments() const override { return true; }
    [[nodiscard]] bool fits_small_devices() const override { return true; }

    [[nodiscard]] CountRange counts(const Platform& /*platform*/, const SortJob& job) const override {
        const bool applies = job.segments && (!selects_ || job.wanted <= most_selected_in_segment);
        return {0, applies ? UINT64_MAX : 0};
    }

    void add_boundaries(const Platform& platform, const SortJob& job, Counts& counts) const override {
        const std::uint64_t tile = platform.tuning(job.format()).segments.tile.tile();
        // Up to this count the segments are mostly short, and the longer ones have other kernels.
        const std::uint64_t mostly_short = std::max(tile, short_segment * job.segments->count);
        counts.insert(counts.end(), {tile, 2 * tile, scan_chunk * tile, mostly_short});
        if (platform.device.cores != 0) counts.push_back(most_for_persistent_groups(platform, job));
        if (job.segments->count != 0) counts.push_back(counted_run * job.segments->count);
    }

    void take_temp_storage(const Platform& platform, const SortJob& job, std::uint64_t count,
                           TempArena& temp) const override {
        SegmentStorage(temp, platform, job, count);
    }

    void add_steps(Builder& builder, const SortJob& job) const override {
        TempArena arena = builder.temp_arena();
        const SegmentStorage temp(arena, builder.platform(), job, builder.count());
        add_classify(builder, job, temp);
        // Where short segments need not wait for the lists, they are sorted while those are made.
        const bool is_early = are_mostly_short(job, builder.count());
        if (is_early) add_short_segments(builder, job);
        const Platform& platform = builder.platform();
        const std::uint32_t groups =
            platform.tuning(job.format()).segments.persistent_groups * platform.device.cores;
        // Persistent workgroups are cheap when idle and slower when busy, so there are two forms. The
        // self-check runs both.
        const bool is_persistent = is_early && platform.shortcuts && !platform.every_pass &&
                                   temp.shape.group_size == radix &&
                                   builder.count() <= most_for_persistent_groups(platform, job);
        const Persistence persistence{is_persistent ? std::min(groups, platform.device.max_groups) : 0};
        if (persistence.groups == 0) builder.launch_from_counters();
        if (!is_early) add_short_segments(builder, job);

        Step medium = selects_ ? select_step(builder, job)
                               : tile_sort_step(builder, job, temp.shape, "medium segments", job.target);
        declare_listed(medium, persistence);
        medium.set("segment_capacity", temp.segment_capacity);
        medium.bind_temp("segment_list", reads(temp.segment_list));
        medium.bind_temp("listed_segments", reads(builder.counter(listed_segments)));
        Work segments = with_all_passes(persistence.work(temp.segment_capacity, listed_segments), job);
        // A selection's group is smaller than the tile that it may have to read.
        if (selects_) segments.passes = temp.shape.tile() / medium.kernel.shape.tile();
        builder.add(medium, segments);
        if (temp.tile_capacity == 0) return;
        add_reduce_then_scan(
            builder, job, temp.shape, temp.passes,
            TileList{temp.tile_list, temp.tile_capacity, listed_tiles, persistence, temp.progress});
    }

    [[nodiscard]] std::vector<TrialInput> trial_inputs(const Tuning& tuning) const override {
        const std::uint32_t tile = tuning.segments.tile.tile();
        // These are an empty segment, two short ones, a medium one and a long one.
        const TrialInput few{{0, 0, 9, 210, tile, 2 * tile + 77}};
        TrialInput mostly_empty = few;
        mostly_empty.offsets.insert(mostly_empty.offsets.begin(), few.offsets.back() / counted_run, 0);
        return {few, mostly_empty};
    }

    bool selects_;
};

constexpr Segmented segmented_sort(false);
constexpr Segmented segmented_select(true);

} // namespace

const Algorithm& segments_algorithm = segmented_sort;
const Algorithm& segmented_select_algorithm = segmented_select;

void add_segment_heads(Builder& builder, const SortJob& job, const SegmentHeads& heads, Name stage) {
    Step step("segments/heads.comp", {128, 1}, stage);
    declare_bounds(builder, step, *job.segments);
    step.set("limit", job.wanted);
    step.set("part_bits", std::min(heads.element_bits, 32U));
    step.set("element_parts", divide_up(heads.element_bits, 32));
    step.set("has_positions", !heads.positions.empty());
    step.bind("source", reads(heads.source));
    step.bind("positions", reads(heads.positions));
    step.bind("target", writes(heads.target));
    builder.add(step, Work{heads.target.size / word_bytes, step.kernel.shape.group_size});
}

} // namespace glsort::detail
