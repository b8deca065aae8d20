// One histogram of all digits, then one scatter a digit, in which each tile looks back at the tiles before
// it. Adinets and Merrill, "Onesweep: a faster least significant digit radix sort for GPUs" (2022).
#include "algorithms/onesweep.hpp"

#include "algorithms/passes.hpp"

namespace glsort::detail {
namespace {

constexpr std::uint32_t max_passes = 8;

struct OnesweepTables {
    OnesweepTables(TableArena& tables, std::uint64_t tiles)
        : ticket(tables.take(1)), pass_flags(tables.take(max_passes + 1)), top_flags(tables.take(2)),
          finish_flags(tables.take(2)), finished(tables.take(1)),
          digit_counts(tables.take(max_passes * radix)), digit_offsets(tables.take(max_passes * radix)),
          statuses(tables.take(tiles * radix)) {}

    Range ticket;
    /// See shaders/onesweep/pass_flags.glsl.
    Range pass_flags;
    Range top_flags;
    Range finish_flags;
    /// Whether the finish leaves nothing to the ordinary passes.
    Range finished;
    /// 256 words for each pass, and for each tile.
    Range digit_counts;
    Range digit_offsets;
    Range statuses;
};

class OnesweepSteps {
public:
    OnesweepSteps(Builder& builder, const SortJob& job, Shape shape, bool has_persistent_groups)
        : builder_(builder), job_(job), tuning_(builder.platform().tuning(job.format())),
          passes_(builder, job, shape, job.key.passes()), arena_(builder.tables()),
          tables_(arena_, divide_up(builder.count(), shape.tile())),
          persistent_scatters_(has_persistent_groups ? tuning_.onesweep.persistent_scatters : 0) {}

    void add(bool wants_finish) const {
        const Passes top_passes(builder_, job_, passes_.shape(), 2);
        const bool tries_finish = wants_finish && chooses_passes() && !top_passes.reads_alternate(0);
        add_histogram(tries_finish);
        if (tries_finish) {
            add_scatter(top_passes, "top scatter", 0);
            add_scatter(top_passes, "top scatter", 1);
            add_finish();
        }
        for (int pass = 0; pass < passes_.passes_with_copy(); ++pass)
            add_scatter(passes_, pass < job_.key.passes() ? "scatter" : "copy", pass);
    }

private:
    /// Windows are bound for one direction, so with them the GPU cannot leave a pass out.
    [[nodiscard]] bool chooses_passes() const {
        return !builder_.platform().every_pass && !passes_.windowed();
    }

    /// Whole tiles, since each group also resets its tiles' status words.
    [[nodiscard]] std::uint32_t histogram_span() const {
        const std::uint32_t tile = passes_.shape().tile();
        // A real count far below its cap should still spread over many groups.
        const std::uint64_t longest =
            std::min<std::uint64_t>(builder_.count_on_gpu() ? 16384 : 131072, passes_.window(tile));
        const std::uint64_t wanted =
            round_up(divide_up(builder_.count(), tuning_.onesweep.histogram_groups), tile);
        return narrow(std::min(wanted, std::max<std::uint64_t>(round_down(longest, tile), tile)));
    }

    void add_histogram(bool tries_finish) const {
        const std::uint32_t span = histogram_span();
        Step step("onesweep/histogram.comp", tuning_.onesweep.histogram, "histogram");
        step.set("span", span);
        step.set("tile_size", passes_.shape().tile());
        step.set("local_sort_tile", tries_finish ? tuning_.onesweep.finish.tile() : 0);
        step.set("every_pass", !chooses_passes());
        step.set("reads_alternate", passes_.reads_alternate(0));
        step.set("generates_values", job_.generates_values);
        step.set("keeps_source", job_.keeps_source);
        step.bind("global_counts", writes({OperandId::zeros, 0, (max_passes * radix + 1) * word_bytes}));
        step.table("tile_counter", writes(tables_.ticket));
        step.table("pass_flags", writes(tables_.pass_flags));
        step.table("top_flags", writes(tables_.top_flags));
        step.table("local_sort_plan", writes(tables_.finish_flags));
        step.table("is_sorted", writes(tables_.finished));
        step.table("digit_counts", writes(tables_.digit_counts));
        step.table("digit_offsets", writes(tables_.digit_offsets));
        step.table("statuses", writes(tables_.statuses));
        Work work = builder_.elements(span);
        work.window = passes_.window(span);
        passes_.add_count(step, 0, work);
    }

    void add_scatter(const Passes& passes, Name stage, int pass) const {
        const bool is_top_pass = stage == "top scatter";
        Step step = passes.scatter_step("onesweep/scatter.comp", stage, pass);
        declare_lookback(step, tuning_, persistent_scatters_, tables_.ticket, tables_.statuses);
        // A 64-bit key is exchanged in two words and in up to eight passes, so bank conflicts add up.
        step.define("PADS_EXCHANGE", job_.key.words() == 2 && step.kernel.defined("FIXED_WIDTH") != 0);
        step.set("is_top_pass", is_top_pass);
        step.set("reads_alternate", passes.reads_alternate(pass));
        step.table("pass_flags", reads(is_top_pass ? tables_.top_flags : tables_.pass_flags));
        step.table("is_sorted", reads(tables_.finished));
        step.table("digit_offsets", reads(tables_.digit_offsets));
        const Work work = builder_.strided(step, passes.tiles(), persistent_scatters_);
        passes.add_scatter(step, work, chooses_passes());
    }

    void add_finish() const {
        const Platform& platform = builder_.platform();
        Step step("onesweep/local_sort.comp", tuning_.onesweep.finish, "finish");
        builder_.declare_count(step);
        declare_elements(step, job_, job_.target, job_.target);
        declare_ranking(step, platform, job_, tuning_.ranking);
        step.constant("SCAN_THREADS", step.kernel.shape.group_size);
        step.table("local_sort_plan", reads(tables_.finish_flags));
        step.table("is_sorted", writes(tables_.finished));
        builder_.add(step, std::min(tuning_.onesweep.persistent_finishes * platform.device.cores,
                                    platform.device.max_groups));
    }

    Builder& builder_;
    const SortJob& job_;
    const Tuning& tuning_;
    Passes passes_;
    TableArena arena_;
    OnesweepTables tables_;
    std::uint32_t persistent_scatters_;
};

class Onesweep final : public RadixSort {
public:
    /// With the finish, two passes over the top digits and a sort of the short runs that they leave may do.
    constexpr Onesweep(Tiles tiles, bool has_finish) : RadixSort(tiles), has_finish_(has_finish) {}

private:
    [[nodiscard]] std::uint64_t limit(const Platform& platform, const SortJob& job) const override {
        // The top bits of floats are seldom evenly spread, and steps that the GPU leaves out still cost a
        // dispatch.
        const bool suits_finish = platform.tuning(job.format()).onesweep.persistent_finishes != 0 &&
                                  !job.key.traits().is_float && job.key.passes() >= 4;
        return platform.path == Path::onesweep && (suits_finish || !has_finish_)
                   ? RadixSort::limit(platform, job)
                   : 0;
    }

    void take_tables(const Platform& platform, const SortJob& job, std::uint64_t count,
                     TableArena& tables) const override {
        OnesweepTables(tables, divide_up(count, shape(platform.tuning(job.format())).tile()));
    }

    void add_steps(Builder& builder, const SortJob& job) const override {
        OnesweepSteps(builder, job, shape(builder.platform().tuning(job.format())), has_large_tiles())
            .add(has_finish_);
    }

    [[nodiscard]] std::vector<Sample> samples(const Tuning& tuning) const override {
        std::vector<Sample> all = RadixSort::samples(tuning);
        if (!has_finish_) return all;
        all.push_back({all.front().offsets, UINT32_MAX});
        // So few keys lie too far apart for the first tile's bins.
        all.push_back({{0, tuning.onesweep.finish.tile() + 77}, UINT32_MAX});
        return all;
    }

    bool has_finish_;
};

constexpr Onesweep small_onesweep(RadixSort::Tiles::small, false);
constexpr Onesweep finished_onesweep(RadixSort::Tiles::large, true);
constexpr Onesweep onesweep(RadixSort::Tiles::large, false);

} // namespace

void declare_lookback(Step& step, const Tuning& tuning, std::uint32_t persistent_groups, Range ticket,
                      Range statuses) {
    step.define("SEGMENTED", false);
    step.define("LOOKBACK_BATCH", tuning.onesweep.lookback_batch);
    step.define("HAS_TILE_COUNTER", tuning.onesweep.tickets || persistent_groups != 0);
    step.set("spin_limit", tuning.onesweep.spin_limit);
    step.table("tile_counter", writes(ticket));
    step.table("statuses", writes(statuses));
}

extern const Algorithm& small_onesweep_algorithm;
extern const Algorithm& finished_onesweep_algorithm;
extern const Algorithm& onesweep_algorithm;
const Algorithm& small_onesweep_algorithm = small_onesweep;
const Algorithm& finished_onesweep_algorithm = finished_onesweep;
const Algorithm& onesweep_algorithm = onesweep;

} // namespace glsort::detail
