#include "algorithms/onesweep_steps.hpp"

#include "algorithms/elements.hpp"
#include "algorithms/narrow.hpp"
#include "algorithms/position_passes.hpp"

namespace glsort::detail {
namespace {

constexpr std::uint32_t max_passes = 8;

struct OnesweepStorage {
    OnesweepStorage(TempArena& temp, std::uint64_t tiles)
        : tile_counter(temp.take(1)), pass_flags(temp.take(max_passes + 1)), top_flags(temp.take(2)),
          local_sort_plan(temp.take(2)), is_sorted(temp.take(1)), loaded_count(temp.take(1)),
          kept_count(temp.take(1)), digit_counts(temp.take(max_passes * radix)),
          digit_offsets(temp.take(max_passes * radix)), statuses(temp.take(tiles * radix)) {}

    Range tile_counter;
    /// The histogram writes these three, as shaders/onesweep/pass_flags.glsl lays them out. `top_flags` are
    /// the pass flags of the hybrid's two top passes.
    Range pass_flags;
    Range top_flags;
    Range local_sort_plan;
    /// This word says whether the local sort has left nothing to the ordinary passes.
    Range is_sorted;
    /// See shaders/onesweep/loading_histogram.comp.
    Range loaded_count;
    Range kept_count;
    /// These have 256 words for each pass, and the statuses 256 for each tile.
    Range digit_counts;
    Range digit_offsets;
    Range statuses;
};

/// Returns the job that a loading histogram leaves to the passes. Its keys lie where the last pass ends in
/// the target.
SortJob after_loading(SortJob job) {
    const Arrays start = job.key.passes() % 2 != 0 ? job.alternate : job.target;
    job.source = {start.keys, job.key_loader ? job.source.values : start.values};
    // Only the first pass leaves dropped elements out and reads the caller's list, so it must always run.
    job.keeps_source = job.key_loader.has_value();
    return job;
}

class OnesweepSteps {
public:
    OnesweepSteps(Builder& builder, const SortJob& job, OnesweepForm form, Shape shape,
                  bool has_persistent_groups)
        : builder_(builder), form_(form), given_(job), job_(loads(form) ? after_loading(job) : job),
          tuning_(builder.platform().tuning(job.format())), passes_(builder, job_, shape, job.key.passes()),
          arena_(builder.temp_arena()), temp_(arena_, divide_up(builder.count(), shape.tile())),
          persistent_scatters_(has_persistent_groups ? tuning_.onesweep.persistent_scatters : 0) {}

    /// The CPU cannot know which passes are needed, so it plans them all. Each reads its flags, and may
    /// return at once.
    void add() const {
        if (loads(form_)) {
            add_loading_histogram();
        } else {
            add_histogram();
        }
        if (form_ == OnesweepForm::positions) return add_position_passes();
        if (tries_local_sort()) {
            const Passes top = top_passes();
            add_scatter(top, 0, true);
            add_scatter(top, 1, true);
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

    /// These are the hybrid radix sort's passes over the top two digits.
    [[nodiscard]] Passes top_passes() const { return {builder_, job_, passes_.shape(), 2}; }

    /// The local sort works in place, so the top passes must end in the target.
    [[nodiscard]] bool tries_local_sort() const {
        return form_ == OnesweepForm::hybrid && chooses_passes() && !top_passes().reads_alternate(0);
    }

    /// The groups come in whole waves, since a last one that is nearly empty takes as long as a full one.
    [[nodiscard]] std::uint32_t histogram_span() const {
        constexpr std::uint32_t granule = 1024;
        // A real count far below its cap should still spread over many groups.
        const bool has_cap = builder_.count_on_gpu() || builder_.operands().has(OperandId::count_buffer);
        const std::uint64_t longest =
            std::min<std::uint64_t>(has_cap ? 16384 : 131072, passes_.window(granule));
        const std::uint64_t groups =
            round_up(divide_up(builder_.count(), longest), tuning_.onesweep.histogram_groups);
        const std::uint64_t wanted = round_up(divide_up(builder_.count(), groups), granule);
        // A span shorter than a tile would not repay the atomics that add its counts to the totals.
        return narrow(std::min(std::max<std::uint64_t>(wanted, passes_.shape().tile()), longest));
    }

    /// For shaders/onesweep/histogram.glsl.
    void declare_histogram(Step& step) const {
        step.set("span", histogram_span());
        step.set("tile_size", passes_.shape().tile());
        step.set("local_sort_tile", tries_local_sort() ? tuning_.onesweep.local_sort.tile() : 0);
        step.set("every_pass", !chooses_passes());
        step.set("reads_alternate", passes_.reads_alternate(0));
        step.set("has_both_sources", form_ == OnesweepForm::loading && !job_.key_loader);
        step.set("generates_values", job_.generates_values);
        step.set("wants_keys", job_.wants_keys || !chooses_passes());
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
    }

    void add_histogram() const {
        Step step("onesweep/histogram.comp", tuning_.onesweep.histogram, "histogram");
        declare_histogram(step);
        Work work = builder_.elements(histogram_span());
        work.window = passes_.window(work.units_per_group);
        passes_.add_count(step, 0, work);
    }

    void add_loading_histogram() const {
        const Shape shape{tuning_.onesweep.histogram.group_size, tuning_.onesweep.loading_items};
        Step step = loading_step(given_, "onesweep/loading_histogram.comp", shape, "histogram");
        builder_.declare_direct_count(step);
        declare_key(step, job_.key);
        declare_histogram(step);
        step.bind("target_keys", writes(job_.key_loader ? job_.source.keys : job_.alternate.keys));
        step.bind_temp("loaded_count", writes(temp_.loaded_count));
        step.bind_temp("kept_count", writes(temp_.kept_count));
        builder_.add(step, Work{builder_.count(), histogram_span()});
    }

    [[nodiscard]] bool drops_keys(const Step& step) const { return job_.key_loader && step.pass == 0; }

    /// Makes a scatter take its count from the loading histogram. For shaders/onesweep/drop_keys.glsl.
    void declare_loaded(Step& step) const {
        step.set("count", builder_.count());
        step.set("count_on_gpu", true);
        step.bind_temp("count", reads(drops_keys(step) ? temp_.loaded_count : temp_.kept_count));
        if (!drops_keys(step)) return;
        step.define("DROPS_KEYS", true);
        step.set("reports_count", !job_.key_loader->kept_count.empty());
        step.bind_temp("kept_count", reads(temp_.kept_count));
        step.bind("report", writes(job_.key_loader->kept_count));
    }

    void add_scatter(const Passes& passes, int pass, bool is_top_pass) const {
        const Name stage = is_top_pass ? "top scatter" : passes.only_copies(pass) ? "copy" : "scatter";
        Step step = passes.scatter_step("onesweep/scatter.comp", stage, pass);
        declare_lookback(step, tuning_, persistent_scatters_, temp_.tile_counter, temp_.statuses);
        // A 64-bit key is exchanged in two words and in up to eight passes, so bank conflicts add up.
        step.define("PADS_EXCHANGE", job_.key.words() == 2 && tuning_.ranking != Ranking::barriers &&
                                         quirks_of(builder_.device()).has_fixed_width);
        if (form_ == OnesweepForm::loading) declare_loaded(step);
        step.set("is_top_pass", is_top_pass);
        step.set("reads_alternate", passes.reads_alternate(pass));
        step.bind_temp("pass_flags", reads(is_top_pass ? temp_.top_flags : temp_.pass_flags));
        step.bind_temp("is_sorted", reads(temp_.is_sorted));
        step.bind_temp("digit_offsets", reads(temp_.digit_offsets));
        const Work work = builder_.make_persistent(step, passes.tiles(), persistent_scatters_);
        passes.add_scatter(step, work, chooses_passes());
    }

    void add_position_passes() const {
        const PositionPasses passes{job_.key.passes(),  passes_.shape(),       persistent_scatters_,
                                    job_.source.keys,   job_.alternate.values, job_.target.values,
                                    temp_.digit_counts, temp_.tile_counter,    temp_.statuses};
        passes.add(builder_, [this](Step& step) {
            declare_narrow_form(step, traits_of(KeyType::u16), Order::ascending);
            step.set("flipped_bits", job_.key.order == Order::descending ? (1U << job_.key.bits()) - 1 : 0);
            declare_loaded(step);
        });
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
    OnesweepForm form_;
    /// `job_` is what the passes sort. It differs from the job as given if the histogram writes the keys.
    const SortJob& given_;
    SortJob job_;
    const Tuning& tuning_;
    Passes passes_;
    TempArena arena_;
    OnesweepStorage temp_;
    std::uint32_t persistent_scatters_;
};

} // namespace

void take_onesweep_storage(TempArena& temp, std::uint64_t tiles) {
    OnesweepStorage(temp, tiles);
}

void add_onesweep_steps(Builder& builder, const SortJob& job, OnesweepForm form, Shape shape,
                        bool has_persistent_groups) {
    OnesweepSteps(builder, job, form, shape, has_persistent_groups).add();
}

void declare_lookback(Step& step, const Tuning& tuning, std::uint32_t persistent_groups, Range tile_counter,
                      Range statuses) {
    step.define("SEGMENTED", false);
    step.define("LOOKBACK_BATCH", tuning.onesweep.lookback_batch);
    step.define("HAS_TILE_COUNTER", tuning.onesweep.has_tile_counter || persistent_groups != 0);
    step.set("spin_limit", tuning.onesweep.spin_limit);
    step.bind_temp("tile_counter", writes(tile_counter));
    step.bind_temp("statuses", writes(statuses));
}

} // namespace glsort::detail
