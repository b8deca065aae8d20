#include "algorithms/elements.hpp"

namespace glsort::detail {

OnesweepPolicy::OnesweepPolicy(const PolicyTarget& target) {
    const auto [key_words, has_values] = target.format;
    if (target.is(Vendor::nvidia, Path::onesweep)) {
        histogram = key_words == 1 && !has_values ? Shape{512, 16} : Shape{1024, 8};
        if (target.device.cores != 0) histogram_groups = 2 * target.device.cores;
        lookback_batch = 6;
        spin_limit = 4096;
        has_tile_counter = false;
        if (target.device.cores != 0) persistent_scatters = 1;
        if (target.device.cores != 0 && target.device.subgroup_arithmetic) persistent_local_sorts = 1;
        local_sort = key_words == 2 && has_values ? Shape{512, 12} : Shape{1024, 6};
    }
    if (target.is(Vendor::software)) {
        histogram = {256, 4};
        histogram_groups = 64;
        lookback_batch = 2;
        // llvmpipe ends an invocation's loops after 65,535 iterations in all, so it must not spin for long.
        spin_limit = 16;
    }
}

bool OnesweepPolicy::fits(const Device& device, const BlockPolicy& block) const {
    if (!group_fits(device, histogram)) return false;
    if (persistent_local_sorts == 0) return true;
    const std::uint32_t bin_words = local_sort.group_size * ((local_sort.items - 1) | 1U);
    return group_fits_with_scan(device, block.ranking == Ranking::barriers ? 0 : block.min_width, local_sort,
                                block.tile_words(local_sort) + bin_words);
}

namespace {

constexpr std::uint32_t max_passes = 8;

struct OnesweepStorage {
    OnesweepStorage(TempArena& temp, std::uint64_t tiles)
        : tile_counter(temp.take(1)), pass_flags(temp.take(max_passes + 1)), top_flags(temp.take(2)),
          local_sort_plan(temp.take(2)), is_sorted(temp.take(1)), digit_counts(temp.take(max_passes * radix)),
          digit_offsets(temp.take(max_passes * radix)), statuses(temp.take(tiles * radix)) {}

    Range tile_counter;
    /// The histogram writes these three, as shaders/onesweep/pass_flags.glsl lays them out. `top_flags` are
    /// the pass flags of the hybrid's two top passes.
    Range pass_flags;
    Range top_flags;
    Range local_sort_plan;
    /// This word says whether the local sort has left nothing to the ordinary passes.
    Range is_sorted;
    /// These have 256 words for each pass, and the statuses 256 for each tile.
    Range digit_counts;
    Range digit_offsets;
    Range statuses;
};

class OnesweepSteps {
public:
    OnesweepSteps(Builder& builder, const SortJob& job, Shape shape, bool has_persistent_groups)
        : builder_(builder), job_(job), tuning_(builder.platform().tuning(job.format())),
          passes_(builder, job, shape, job.key.passes()), arena_(builder.temp_arena()),
          temp_(arena_, divide_up(builder.count(), shape.tile())),
          persistent_scatters_(has_persistent_groups ? tuning_.onesweep.persistent_scatters : 0) {}

    /// The CPU cannot know which passes are needed, so it plans them all. Each reads its flags, and may
    /// return at once.
    void add(bool is_hybrid) const {
        const Passes top_passes(builder_, job_, passes_.shape(), 2);
        const bool tries_local_sort = is_hybrid && chooses_passes() && !top_passes.reads_alternate(0);
        add_histogram(tries_local_sort);
        if (tries_local_sort) {
            add_scatter(top_passes, 0, true);
            add_scatter(top_passes, 1, true);
            add_local_sort();
        }
        for (int pass = 0; pass < passes_.passes_with_copy(); ++pass)
            add_scatter(passes_, pass, false);
    }

private:
    /// Windows are bound for one direction, so with them the GPU cannot leave a pass out.
    [[nodiscard]] bool chooses_passes() const {
        return !builder_.platform().every_pass && !passes_.windowed();
    }

    /// A group counts whole tiles, since it also resets their status words.
    [[nodiscard]] std::uint32_t histogram_span() const {
        const std::uint32_t tile = passes_.shape().tile();
        // A real count far below its cap should still spread over many groups.
        const std::uint64_t longest =
            std::min<std::uint64_t>(builder_.count_on_gpu() ? 16384 : 131072, passes_.window(tile));
        const std::uint64_t wanted =
            round_up(divide_up(builder_.count(), tuning_.onesweep.histogram_groups), tile);
        return narrow(std::min(wanted, std::max<std::uint64_t>(round_down(longest, tile), tile)));
    }

    void add_histogram(bool tries_local_sort) const {
        const std::uint32_t span = histogram_span();
        Step step("onesweep/histogram.comp", tuning_.onesweep.histogram, "histogram");
        step.set("span", span);
        step.set("tile_size", passes_.shape().tile());
        step.set("local_sort_tile", tries_local_sort ? tuning_.onesweep.local_sort.tile() : 0);
        step.set("every_pass", !chooses_passes());
        step.set("reads_alternate", passes_.reads_alternate(0));
        step.set("generates_values", job_.generates_values);
        step.set("keeps_source", job_.keeps_source);
        step.bind("global_counts",
                  writes({OperandId::self_clearing, 0, (max_passes * radix + 1) * word_bytes}));
        step.bind_temp("tile_counter", writes(temp_.tile_counter));
        step.bind_temp("pass_flags", writes(temp_.pass_flags));
        step.bind_temp("top_flags", writes(temp_.top_flags));
        step.bind_temp("local_sort_plan", writes(temp_.local_sort_plan));
        step.bind_temp("is_sorted", writes(temp_.is_sorted));
        step.bind_temp("digit_counts", writes(temp_.digit_counts));
        step.bind_temp("digit_offsets", writes(temp_.digit_offsets));
        step.bind_temp("statuses", writes(temp_.statuses));
        Work work = builder_.elements(span);
        work.window = passes_.window(span);
        passes_.add_count(step, 0, work);
    }

    void add_scatter(const Passes& passes, int pass, bool is_top_pass) const {
        const Name stage = is_top_pass ? "top scatter" : passes.only_copies(pass) ? "copy" : "scatter";
        Step step = passes.scatter_step("onesweep/scatter.comp", stage, pass);
        declare_lookback(step, tuning_, persistent_scatters_, temp_.tile_counter, temp_.statuses);
        // A 64-bit key is exchanged in two words and in up to eight passes, so bank conflicts add up.
        step.define("PADS_EXCHANGE", job_.key.words() == 2 && tuning_.ranking != Ranking::barriers &&
                                         quirks_of(builder_.device()).has_fixed_width);
        step.set("is_top_pass", is_top_pass);
        step.set("reads_alternate", passes.reads_alternate(pass));
        step.bind_temp("pass_flags", reads(is_top_pass ? temp_.top_flags : temp_.pass_flags));
        step.bind_temp("is_sorted", reads(temp_.is_sorted));
        step.bind_temp("digit_offsets", reads(temp_.digit_offsets));
        const Work work = builder_.make_persistent(step, passes.tiles(), persistent_scatters_);
        passes.add_scatter(step, work, chooses_passes());
    }

    void add_local_sort() const {
        const Platform& platform = builder_.platform();
        Step step("onesweep/local_sort.comp", tuning_.onesweep.local_sort, "finish");
        builder_.declare_count(step);
        declare_elements(step, job_, job_.target, job_.target);
        declare_ranking(step, platform, job_, tuning_.ranking);
        step.constant("SCAN_THREADS", step.kernel.shape.group_size);
        step.bind_temp("local_sort_plan", reads(temp_.local_sort_plan));
        step.bind_temp("is_sorted", writes(temp_.is_sorted));
        builder_.add(step, std::min(tuning_.onesweep.persistent_local_sorts * platform.device.cores,
                                    platform.device.max_groups));
    }

    Builder& builder_;
    const SortJob& job_;
    const Tuning& tuning_;
    Passes passes_;
    TempArena arena_;
    OnesweepStorage temp_;
    std::uint32_t persistent_scatters_;
};

class Onesweep final : public RadixSort {
public:
    constexpr Onesweep(Tiles tiles, bool is_hybrid) : RadixSort(tiles), is_hybrid_(is_hybrid) {}

private:
    [[nodiscard]] const char* name() const override { return is_hybrid_ ? "hybrid radix sort" : "onesweep"; }

    [[nodiscard]] CountRange counts(const Platform& platform, const SortJob& job) const override {
        if (platform.path != Path::onesweep) return {};
        // The top bits of floats are seldom evenly spread, and steps that the GPU leaves out still cost a
        // dispatch.
        const bool suits_hybrid = platform.tuning(job.format()).onesweep.persistent_local_sorts != 0 &&
                                  !job.key.traits().is_float && job.key.passes() >= 4;
        if (!is_hybrid_) return RadixSort::counts(platform, job);
        // The local sort is one dispatch, in which a tile may need a pass for each byte.
        return {0, suits_hybrid ? platform.device.dispatch_budget() / (job.key.words() * word_bytes) : 0};
    }

    void take_temp_storage(const Platform& platform, const SortJob& job, std::uint64_t count,
                           TempArena& temp) const override {
        OnesweepStorage(temp, divide_up(count, shape(platform.tuning(job.format())).tile()));
    }

    void add_steps(Builder& builder, const SortJob& job) const override {
        OnesweepSteps(builder, job, shape(builder.platform().tuning(job.format())), has_large_tiles())
            .add(is_hybrid_);
    }

    [[nodiscard]] std::vector<TrialInput> trial_inputs(const Tuning& tuning) const override {
        std::vector<TrialInput> all = RadixSort::trial_inputs(tuning);
        if (!is_hybrid_) return all;
        all.push_back({all.front().offsets, UINT32_MAX});
        // With so few keys, the first tile spans more top digits than the local sort has bins.
        all.push_back({{0, tuning.onesweep.local_sort.tile() + 77}, UINT32_MAX});
        return all;
    }

    bool is_hybrid_;
};

constexpr Onesweep small_onesweep(RadixSort::Tiles::small, false);
constexpr Onesweep hybrid_onesweep(RadixSort::Tiles::large, true);
constexpr Onesweep onesweep(RadixSort::Tiles::large, false);

} // namespace

void declare_lookback(Step& step, const Tuning& tuning, std::uint32_t persistent_groups, Range tile_counter,
                      Range statuses) {
    step.define("SEGMENTED", false);
    step.define("LOOKBACK_BATCH", tuning.onesweep.lookback_batch);
    step.define("HAS_TILE_COUNTER", tuning.onesweep.has_tile_counter || persistent_groups != 0);
    step.set("spin_limit", tuning.onesweep.spin_limit);
    step.bind_temp("tile_counter", writes(tile_counter));
    step.bind_temp("statuses", writes(statuses));
}

const Algorithm& small_onesweep_algorithm = small_onesweep;
const Algorithm& hybrid_onesweep_algorithm = hybrid_onesweep;
const Algorithm& onesweep_algorithm = onesweep;

} // namespace glsort::detail
