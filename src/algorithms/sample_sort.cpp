// A sample sort. Samples give splitters, each tile is grouped by bucket, and one group sorts each bucket.
// Positions break all ties, so no stage is stable and none needs more than shared atomics. After Leischner,
// Osipov and Sanders, "GPU sample sort" (2010).
#include "algorithms/elements.hpp"

namespace glsort::detail {
namespace {

/// Fewer elements than this are not worth a group.
constexpr std::uint32_t least_bucket_size = 128;

/// Stored values would be overwritten while other buckets still look theirs up.
bool copies_values(const SortJob& job) {
    return job.has_values && !job.generates_values && !job.key_loader;
}

PositionsKept positions_kept(const SortJob& job) {
    if (!job.has_values) return PositionsKept::nowhere;
    return job.key.words() == 1 && !copies_values(job) ? PositionsKept::beside_keys : PositionsKept::packed;
}

std::uint64_t buckets_for(const SampleSortTier& tier, std::uint64_t count) {
    if (count <= tier.bucket_size) return 1;
    const std::uint64_t busy = std::min<std::uint64_t>(tier.least_buckets, count / least_bucket_size);
    return std::min<std::uint64_t>(std::max(divide_up(count, tier.bucket_size), busy), tier.leaves() - 1);
}

/// How a count divides into buckets, tiles and samples. None of them falls as the count rises.
struct Division {
    Division(const Tuning& tuning, const SampleSortTier& tier, const SortJob& job, std::uint64_t count)
        : buckets(job.forces_fallback ? 1 : buckets_for(tier, count)),
          tiles(divide_up(count, tier.group.tile())), samples(buckets * tier.oversampling),
          splits((tier.leaves() - 1) * tier.oversampling > tuning.sample_sort.sample.tile()) {}

    std::uint64_t buckets;
    std::uint64_t tiles;
    std::uint64_t samples;
    /// Whether the samples are ranked in two rounds. It holds for a whole tier, whose kernels are then fixed.
    bool splits;
};

struct BucketStorage {
    BucketStorage(TempArena& temp, const Tuning& tuning, const SampleSortTier& tier, const SortJob& job,
                  std::uint64_t count)
        : division(tuning, tier, job, count), splitters(temp.take(division.buckets * (job.key.words() + 1))),
          pieces(temp.take(division.tiles * (division.buckets / 2 + 1))),
          places(temp.take(positions_kept(job) == PositionsKept::packed
                               ? packed_words(count, bits_below(tier.group.tile()))
                               : 0)),
          bounds(temp.take(division.splits ? tuning.sample_sort.split_intervals : 0)) {}

    Division division;
    Range splitters;
    Range pieces;
    Range places;
    /// The sample that each interval begins with.
    Range bounds;
};

class BucketSteps {
public:
    BucketSteps(Builder& builder, const SortJob& job, const SampleSortTier& tier)
        : builder_(builder), job_(job), tuning_(builder.platform().tuning(job.format())), tier_(tier),
          arena_(builder.temp_arena()), temp_(arena_, tuning_, tier, job, builder.count()),
          division_(temp_.division) {}

    void add() const {
        if (division_.buckets > 1) add_samples();
        add_group();
        add_sort();
    }

private:
    /// For shaders/sample_sort/splitters.glsl.
    void declare_splitters(Step& step, Access access) const {
        builder_.declare_direct_count(step);
        declare_key(step, job_.key);
        step.set("buckets", division_.buckets);
        step.bind_temp("splitters", access);
    }

    /// Subgroups only speed them up.
    void declare_scans(Step& step) const {
        const Platform& platform = builder_.platform();
        declare_threads(step, platform, platform.device.subgroup_arithmetic ? tuning_.min_width : 0);
    }

    /// A step whose shader has the key code.
    [[nodiscard]] Step key_step(Name file, Shape shape, Name stage) const {
        Step step;
        if (job_.key_loader) {
            step = *job_.key_loader->step;
        } else {
            step = Step(file, shape, stage);
            step.kernel.key_loader = "include/stored_keys.glsl";
            step.bind("source_keys", reads(job_.source.keys));
        }
        step.kernel.file = file;
        step.kernel.shape = shape;
        step.stage = stage;
        return step;
    }

    /// For shaders/sample_sort/samples.glsl. Stored samples borrow the spare, which is not yet in use.
    void declare_samples(Step& step, bool writes_samples) const {
        const std::uint64_t stored = division_.splits ? division_.samples : 0;
        declare_splitters(step, writes(temp_.splitters));
        step.set("seed", job_.seed);
        step.set("sample_stride", builder_.count() / division_.samples);
        step.set("longer_stretches", builder_.count() % division_.samples);
        step.set("oversampling", tier_.oversampling);
        step.set("stored_samples", stored);
        step.bind("samples",
                  {job_.alternate.keys.part(0, stored * job_.key.words() * word_bytes), writes_samples});
        step.bind_temp("bounds", {temp_.bounds, writes_samples});
    }

    void add_samples() const {
        const auto& tuning = tuning_.sample_sort;
        const std::uint64_t most_coarse = division_.splits ? tuning.coarse_samples : tuning.sample.tile();
        const std::uint64_t coarse_stride = divide_up(division_.samples, most_coarse);
        const std::uint64_t coarse = round_down(division_.samples / coarse_stride, 4);
        const std::uint64_t per_interval = divide_up(coarse, tuning.split_intervals);
        // Each invocation also stores at most one of all the samples.
        const std::uint64_t groups = std::max(divide_up(coarse, tuning.group_samples),
                                              divide_up(division_.samples, tuning.sample.group_size));

        Step sample = key_step("sample_sort/sample.comp", tuning.sample, "sample");
        declare_samples(sample, true);
        sample.constant("GROUP_SAMPLES", tuning.group_samples);
        sample.set("coarse_samples", coarse);
        sample.set("coarse_stride", coarse_stride);
        sample.set("coarse_per_interval", per_interval);
        sample.set("group_stores", division_.splits ? divide_up(division_.samples, groups) : 0);
        builder_.add(sample, Work{groups});
        if (!division_.splits) return;

        Step split("sample_sort/split.comp", tuning.split, "split");
        declare_samples(split, false);
        declare_scans(split);
        split.define("BINS", 2 * tuning.split.group_size);
        split.define("MEMORY_WORDS", (tuning.split.tile() + 8) * (job_.key.words() + 1));
        split.set("intervals", divide_up(coarse, per_interval));
        builder_.add(split, Work{divide_up(coarse, per_interval)});
    }

    /// For shaders/sample_sort/grouped.glsl.
    void declare_grouped(Step& step, bool written) const {
        const PositionsKept kept = positions_kept(job_);
        Range grouped = job_.alternate.keys;
        if (kept == PositionsKept::beside_keys) grouped.size *= 2;
        declare_splitters(step, reads(temp_.splitters));
        declare_scans(step);
        step.define("POSITIONS_KEPT", static_cast<std::uint32_t>(kept));
        step.set("tile_bits", bits_below(tier_.group.tile()));
        step.bind("grouped", {grouped, written});
        step.bind_temp("pieces", {temp_.pieces, written});
        if (kept == PositionsKept::packed) step.bind_temp("places", {temp_.places, written});
    }

    void add_group() const {
        Step step = key_step("sample_sort/group.comp", tier_.group, "group");
        declare_grouped(step, true);
        // Less room would save nothing, and so more tiers share a kernel.
        step.define("MOST_LEAVES", std::max(tier_.leaves(), tier_.group.group_size));
        step.define("TILE_BITS", bits_below(tier_.group.tile()));
        step.define("MEMORY_WORDS", tier_.group_words);
        step.define("COPIES_VALUES", copies_values(job_));
        step.set("leaves", power_of_two_from(narrow(division_.buckets)));
        if (copies_values(job_)) {
            step.bind("source_values", reads(job_.source.values));
            step.bind("copied_values", writes(job_.alternate.values));
        }
        builder_.add(step, Work{division_.tiles});
    }

    void add_sort() const {
        Step step("sample_sort/sort.comp", tier_.sort, "buckets");
        const Range kept_count = job_.key_loader ? job_.key_loader->kept_count : Range{};
        declare_grouped(step, false);
        step.constant("MOST_TILES", std::max(tier_.most_tiles(), tier_.sort.group_size));
        step.define("BINS", tier_.bins);
        step.define("MEMORY_WORDS", tier_.sort_words);
        step.set("seed", job_.seed);
        step.set("greatest_key_is_dropped", job_.key_loader && job_.key_loader->drops_greatest_key);
        step.set("writes_keys", !job_.target.keys.empty());
        step.set("reports_count", !kept_count.empty());
        bind_target(step, job_, job_.target);
        step.bind("kept_count", writes(kept_count));
        if (job_.has_values) {
            const Range values = copies_values(job_) ? job_.alternate.values : job_.source.values;
            step.set("has_values", !job_.generates_values);
            step.bind("values", reads(job_.generates_values ? Range{} : values));
        }
        builder_.add(step, Work{division_.buckets});
    }

    Builder& builder_;
    const SortJob& job_;
    const Tuning& tuning_;
    const SampleSortTier& tier_;
    TempArena arena_;
    BucketStorage temp_;
    const Division& division_;
};

class Buckets final : public Algorithm {
public:
    constexpr explicit Buckets(std::size_t tier) : tier_(tier) {}

private:
    [[nodiscard]] const SampleSortTier& tier(const Platform& platform, const SortJob& job) const {
        return platform.tuning(job.format()).sample_sort.tiers[tier_];
    }

    [[nodiscard]] const char* name() const override { return "sample sort"; }

    [[nodiscard]] CountRange counts(const Platform& platform, const SortJob& job) const override {
        const auto& tuning = platform.tuning(job.format()).sample_sort;
        // Without positions, only identical keys may tie.
        if (!platform.shortcuts || platform.every_pass || !(job.has_values || job.key.is_whole())) return {};
        // A mask in every comparison would slow whole keys down, and a part of one word takes few passes.
        if (job.key.words() == 1 && !job.key.is_whole() && !job.key_loader) return {};
        // The widest array must fit one binding, at any offset.
        std::uint64_t most =
            std::min<std::uint64_t>(tier(platform, job).limit, platform.device.max_binding_bytes / 16);
        if (job.key.passes() < 3)
            most = std::min<std::uint64_t>(most, job.key_loader ? tuning.short_key_limit : 0);
        if (positions_kept(job) == PositionsKept::packed)
            most = std::min<std::uint64_t>(most, tuning.copied_limit);
        if (!job.has_values) most = std::min<std::uint64_t>(most, tuning.keys_alone_limit);
        return {job.key_loader ? 0 : tuning.above, most};
    }

    void add_boundaries(const Platform& platform, const SortJob& job, Counts& counts) const override {
        const std::uint64_t tile = tier(platform, job).group.tile();
        counts.insert(counts.end(), {tier(platform, job).bucket_size, tile, 2 * tile});
    }

    void take_temp_storage(const Platform& platform, const SortJob& job, std::uint64_t count,
                           TempArena& temp) const override {
        BucketStorage(temp, platform.tuning(job.format()), tier(platform, job), job, count);
    }

    [[nodiscard]] bool runs_key_loader() const override { return true; }
    [[nodiscard]] bool reads_count_directly() const override { return true; }

    void add_steps(Builder& builder, const SortJob& job) const override {
        BucketSteps(builder, job, tier(builder.platform(), job)).add();
    }

    [[nodiscard]] std::vector<TrialInput> trial_inputs(const Tuning& tuning) const override {
        const SampleSortTier& own = tuning.sample_sort.tiers[tier_];
        const TrialInput usual{
            {0, std::max(own.group.tile(), 2 * own.bucket_size) + own.group.tile() / 2 + 77}};
        TrialInput sliced{{0, own.sort.tile() + 77}};
        sliced.forces_fallback = true;
        return {usual, sliced};
    }

    std::size_t tier_;
};

constexpr std::array<Buckets, sample_sort_tiers> tiers{Buckets(0), Buckets(1), Buckets(2), Buckets(3)};

} // namespace

const Algorithm& sample_sort_algorithm(std::size_t tier) {
    return tiers.at(tier);
}

} // namespace glsort::detail
