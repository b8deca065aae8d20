// A sample sort. Samples give splitters, each tile is partitioned by them, and one group sorts each bucket.
// Positions break all ties, so no kernel has to be stable, and none needs more than shared atomics. After
// Leischner, Osipov and Sanders, "GPU sample sort" (2010).
#include "algorithms/elements.hpp"

namespace glsort::detail {
namespace {

/// Fewer elements than this are not worth a group.
constexpr std::uint32_t least_bucket_size = 128;

/// Stored values travel with their keys.
bool carries_values(const SortJob& job) {
    return job.has_values && !job.generates_values && !job.key_loader;
}

bool has_key_function(const SortJob& job) {
    return job.key_loader && job.key_loader->is_key_function;
}

bool has_depths(const SortJob& job) {
    return job.key_loader && !job.key_loader->is_key_function;
}

/// One set of kernels, which is chosen and self-checked as an algorithm of its own.
struct Instance {
    std::size_t tier = 0;
    /// Keys without values need their positions only for a bit range, so that gets kernels of its own.
    bool is_for_bit_range = false;
};

PositionsKept positions_kept(const SortJob& job, Instance instance) {
    if (!job.has_values) return instance.is_for_bit_range ? PositionsKept::packed : PositionsKept::nowhere;
    return carries_values(job) ? PositionsKept::packed : PositionsKept::as_values;
}

std::uint64_t buckets_for(const SampleSortTier& tier, std::uint64_t count) {
    if (count <= tier.bucket_size) return 1;
    const std::uint64_t full_waves = round_up(divide_up(count, tier.bucket_size), tier.least_buckets);
    return std::min<std::uint64_t>({full_waves, count / least_bucket_size, tier.leaves() - 1});
}

/// How a count divides into buckets, tiles and samples. None of them falls as the count rises.
struct Division {
    Division(const Tuning& tuning, const SampleSortTier& tier, const SortJob& job, std::uint64_t count)
        : buckets(job.forces_fallback ? 1 : buckets_for(tier, count)),
          tiles(divide_up(count, tier.partition.tile())), samples(buckets * tier.oversampling),
          splits((tier.leaves() - 1) * tier.oversampling > tuning.sample_sort.sample.tile()) {}

    std::uint64_t buckets;
    std::uint64_t tiles;
    std::uint64_t samples;
    /// Whether the samples are ranked in two rounds. It holds for a whole tier, whose kernels are then fixed.
    bool splits;
};

/// The division for a count on the GPU that is far below its cap: see shaders/sample_sort/division.glsl. It
/// needs no more groups or storage than the cap's.
struct LowDivision {
    LowDivision(const Tuning& tuning, const SampleSortTier& tier, PositionsKept kept, const Division& full,
                std::uint64_t cap)
        : buckets(
              std::min<std::uint64_t>(tuning.sample_sort.coarse_samples / oversampling - 1, full.buckets)),
          // With so few samples, a bucket needs much room to exceed the mean.
          stride(tier.local_sort.tile() / 9 / oversampling), tile(tier.partition.tile()) {
        const std::uint64_t count = buckets * oversampling * stride;
        if (!full.splits || 2 * count > cap) stride = 0;
        if (kept == PositionsKept::packed) return;
        const std::uint64_t most_tiles = std::min<std::uint64_t>(full.tiles, tier.least_buckets);
        // A smaller tile leaves whole stripes of 32 threads idle.
        while (tile > 32 * tier.partition.items && divide_up(count, tile / 2) <= most_tiles)
            tile /= 2;
    }

    static constexpr std::uint32_t oversampling = 4;
    std::uint64_t buckets;
    /// This is the length of a sample's stratum, or 0 if no count takes this division.
    std::uint64_t stride;
    std::uint32_t tile;
};

struct SampleSortStorage {
    SampleSortStorage(TempArena& temp, const Tuning& tuning, const SampleSortTier& tier, const SortJob& job,
                      PositionsKept kept, std::uint64_t count)
        : division(tuning, tier, job, count), splitters(temp.take(division.buckets * (job.key.words() + 1))),
          pieces(temp.take(division.tiles * (division.buckets / 2 + 1))),
          places(temp.take(
              kept == PositionsKept::packed ? packed_words(count, bits_below(tier.partition.tile())) : 0)),
          bounds(temp.take(division.splits ? tuning.sample_sort.split_intervals : 0)),
          drawn(temp.take(has_key_function(job) ? division.samples * job.key.words() : 0)) {}

    Division division;
    Range splitters;
    Range pieces;
    Range places;
    /// The sample that each interval begins with.
    Range bounds;
    /// The samples' keys, if a key function makes them.
    Range drawn;
};

class SampleSortSteps {
public:
    SampleSortSteps(Builder& builder, const SortJob& job, Instance instance)
        : builder_(builder), job_(job), tuning_(builder.platform().tuning(job.format())), instance_(instance),
          kept_(positions_kept(job, instance)), tier_(tuning_.sample_sort.tiers.at(instance.tier)),
          arena_(builder.temp_arena()), temp_(arena_, tuning_, tier_, job, kept_, builder.count()),
          division_(temp_.division), low_(tuning_, tier_, kept_, division_, builder.count()) {}

    void add() const {
        if (takes_small_sort()) return add_small_sort();
        if (division_.buckets > 1) add_samples();
        add_partition();
        add_local_sort();
    }

private:
    /// small_sort.comp needs bindings for the count and the result, beside those of the key loader, which
    /// each of its groups calls for every element.
    [[nodiscard]] bool takes_small_sort() const {
        constexpr std::uint32_t own_bindings = 5;
        return instance_.tier == 0 && has_depths(job_) &&
               job_.key_loader->bindings + own_bindings <= binding_count &&
               builder_.count() <= tuning_.sample_sort.small_sort.tile() && !job_.forces_fallback;
    }

    /// For shaders/sample_sort/element.glsl.
    void declare_element(Step& step) const {
        builder_.declare_direct_count(step);
        // An empty range at either end of the key would make the kernels shift by its whole width.
        declare_key(step, job_.key.bits() != 0 ? job_.key : KeyOrder{job_.key.type, job_.key.order, 1, 1});
        // Depths agree in all bits outside the range, and keys without positions are compared whole.
        step.define("MASKS_KEYS", !has_depths(job_) && kept_ != PositionsKept::nowhere);
    }

    /// For shaders/sample_sort/division.glsl and splitters.glsl.
    void declare_splitters(Step& step, Access access) const {
        declare_element(step);
        step.set("buckets", division_.buckets);
        step.set("tile_bits", bits_below(tier_.partition.tile()));
        step.set("low_stride", low_.stride);
        step.set("low_buckets", low_.buckets);
        step.set("low_tile_bits", bits_below(low_.tile));
        step.bind_temp("splitters", access);
    }

    /// For shaders/sample_sort/samples.glsl. Stored samples borrow the alternate buffer, which is not yet in
    /// use.
    void declare_samples(Step& step, bool writes_samples) const {
        const std::uint64_t stored = division_.splits ? division_.samples : 0;
        declare_splitters(step, writes(temp_.splitters));
        step.set("seed", job_.seed);
        step.set("sample_stride", builder_.count() / division_.samples);
        step.set("longer_strata", builder_.count() % division_.samples);
        step.set("oversampling", tier_.oversampling);
        step.set("stored_samples", stored);
        step.bind("samples",
                  {job_.alternate.keys.part(0, stored * job_.key.words() * word_bytes), writes_samples});
        step.bind_temp("bounds", {temp_.bounds, writes_samples});
    }

    void add_draw() const {
        Step step = loading_step(job_, "sample_sort/draw.comp", {128, 1}, "sample");
        declare_samples(step, false);
        step.set("samples", division_.samples);
        step.bind_temp("drawn", writes(temp_.drawn));
        builder_.add(step, Work{division_.samples, step.kernel.shape.tile()});
    }

    void add_samples() const {
        const auto& policy = tuning_.sample_sort;
        const std::uint64_t most_coarse = division_.splits ? policy.coarse_samples : policy.sample.tile();
        const std::uint64_t coarse_stride = divide_up(division_.samples, most_coarse);
        const std::uint64_t coarse = round_down(division_.samples / coarse_stride, 4);
        const std::uint64_t per_interval = divide_up(coarse, policy.split_intervals);
        const std::uint64_t low_samples = low_.stride != 0 ? low_.buckets * LowDivision::oversampling : 0;
        // Each thread also stores at most one of all the samples.
        const std::uint64_t groups = std::max(divide_up(std::max(coarse, low_samples), policy.group_samples),
                                              divide_up(division_.samples, policy.sample.group_size));

        const bool is_drawn = has_key_function(job_);
        if (is_drawn) add_draw();
        Step sample = is_drawn
                          ? step_over_keys(temp_.drawn, "sample_sort/sample.comp", policy.sample, "sample")
                          : loading_step(job_, "sample_sort/sample.comp", policy.sample, "sample");
        declare_samples(sample, true);
        sample.set("is_drawn", is_drawn);
        sample.constant("GROUP_KEYS", policy.group_samples);
        sample.set("coarse_samples", coarse);
        sample.set("coarse_stride", coarse_stride);
        sample.set("coarse_per_interval", per_interval);
        sample.set("group_stores", division_.splits ? divide_up(division_.samples, groups) : 0);
        builder_.add(sample, Work{groups});
        if (!division_.splits) return;

        Step split("sample_sort/split.comp", tier_.split, "split");
        declare_samples(split, false);
        split.define("MEMORY_WORDS", tier_.split_words(job_.key.words()));
        split.set("intervals", divide_up(coarse, per_interval));
        builder_.add(split, Work{divide_up(coarse, per_interval)});
    }

    /// For shaders/sample_sort/tiles.glsl.
    void declare_tiles(Step& step, bool written) const {
        Range grouped = job_.alternate.keys;
        // The grouped elements also fill the alternate values, which follow the alternate keys in scratch.
        grouped.size += job_.alternate.values.size;
        declare_splitters(step, reads(temp_.splitters));
        // The group-wide scans also work without subgroup arithmetic, only slower.
        const Platform& platform = builder_.platform();
        declare_threads(step, platform, platform.device.subgroup_arithmetic ? tuning_.min_width : 0);
        step.constant("SCAN_THREADS", step.kernel.shape.group_size);
        step.define("POSITIONS_KEPT", static_cast<std::uint32_t>(kept_));
        step.define("HAS_VALUES", job_.has_values);
        step.bind("grouped", {grouped, written});
        step.bind_temp("pieces", {temp_.pieces, written});
        if (kept_ == PositionsKept::packed) step.bind_temp("places", {temp_.places, written});
    }

    void add_partition() const {
        Step step = loading_step(job_, "sample_sort/partition.comp", tier_.partition, "group");
        declare_tiles(step, true);
        // Less room would save nothing, and so more tiers share a kernel.
        step.define("MOST_LEAVES", std::max(tier_.leaves(), tier_.partition.group_size));
        step.define("TILE_BITS", bits_below(tier_.partition.tile()));
        step.define("MEMORY_WORDS", tier_.partition_words);
        if (carries_values(job_)) step.bind("source_values", reads(job_.source.values));
        builder_.add(step, Work{division_.tiles});
    }

    /// For shaders/sample_sort/result.glsl.
    void declare_result(Step& step) const {
        const Range kept_count = job_.key_loader ? job_.key_loader->kept_count : Range{};
        step.set("writes_keys", job_.wants_keys);
        step.set("reports_count", !kept_count.empty());
        bind_target(step, job_, {job_.wants_keys ? job_.target.keys : Range{}, job_.target.values});
        step.bind("kept_count", writes(kept_count));
        if (!job_.has_values) return;
        const bool looks_values_up = job_.key_loader && !job_.generates_values;
        step.set("looks_values_up", looks_values_up);
        step.bind("values", reads(looks_values_up ? job_.source.values : Range{}));
    }

    void add_small_sort() const {
        const SampleSortPolicy& policy = tuning_.sample_sort;
        // A whole tile takes as many groups as a whole tile of samples.
        const std::uint32_t group_keys =
            policy.group_samples * policy.small_sort.tile() / policy.sample.tile();
        Step step = loading_step(job_, "sample_sort/small_sort.comp", policy.small_sort, "buckets");
        declare_element(step);
        declare_result(step);
        step.define("HAS_VALUES", job_.has_values);
        step.constant("GROUP_KEYS", group_keys);
        builder_.add(step, Work{builder_.count(), group_keys});
    }

    void add_local_sort() const {
        Step step("sample_sort/local_sort.comp", tier_.local_sort, "buckets");
        declare_tiles(step, false);
        declare_result(step);
        // Where no position is kept, an item's slot stands in for it.
        const std::uint32_t positions =
            kept_ == PositionsKept::nowhere ? tier_.local_sort.tile() : tier_.limit;
        step.define("BACK_BITS", std::min(32 - bits_below(power_of_two_from(positions)), 8U));
        step.constant("MOST_TILES", std::max(tier_.most_tiles(), tier_.local_sort.group_size));
        step.define("BINS", tier_.bins);
        // With many buckets for each core, two slow ones do not matter.
        step.define("MAPS_OPEN_BUCKETS", job_.key.words() == 1 && tier_.leaves() <= 1024);
        step.define("MEMORY_WORDS", tier_.local_sort_words);
        step.set("seed", job_.seed);
        step.set("greatest_key_is_dropped", job_.key_loader && job_.key_loader->drops_greatest_key);
        builder_.add(step, Work{division_.buckets});
    }

    Builder& builder_;
    const SortJob& job_;
    const Tuning& tuning_;
    Instance instance_;
    PositionsKept kept_;
    const SampleSortTier& tier_;
    TempArena arena_;
    SampleSortStorage temp_;
    const Division& division_;
    LowDivision low_;
};

class SampleSort final : public Algorithm {
public:
    constexpr explicit SampleSort(Instance instance) : instance_(instance) {}

private:
    [[nodiscard]] const SampleSortTier& tier(const Platform& platform, const SortJob& job) const {
        return platform.tuning(job.format()).sample_sort.tiers.at(instance_.tier);
    }

    [[nodiscard]] const char* name() const override { return "sample sort"; }

    [[nodiscard]] CountRange counts(const Platform& platform, const SortJob& job) const override {
        const SampleSortPolicy& policy = platform.tuning(job.format()).sample_sort;
        if (!platform.shortcuts || platform.every_pass || job.key.traits().is_narrow()) return {};
        if (instance_.is_for_bit_range != (!job.has_values && !job.key.is_whole())) return {};
        const PositionsKept kept = positions_kept(job, instance_);
        // The widest array must fit one binding, at any offset.
        std::uint64_t most =
            std::min<std::uint64_t>(tier(platform, job).limit, platform.device.max_binding_bytes / 16);
        const auto at_most = [&most](std::uint64_t limit) { most = std::min(most, limit); };
        if (job.key_loader && job.key.passes() < 3) {
            at_most(onesweep_runs_key_loader(platform, job) ? policy.short_depth_limit
                                                            : policy.short_key_limit);
        } else if (job.key.passes() <= 3 && !has_depths(job) && instance_.tier != 0) {
            // Keys of up to three digits have many ties and need few radix passes, so only the first tier
            // takes them.
            return {};
        }
        const SampleSortLimits limits = policy.limits_for(job);
        if (kept == PositionsKept::packed) at_most(limits.packed);
        if (kept == PositionsKept::nowhere) at_most(limits.keys_alone);
        return {job.key_loader ? 0 : policy.above, most};
    }

    void add_boundaries(const Platform& platform, const SortJob& job, Counts& counts) const override {
        const std::uint64_t tile = tier(platform, job).partition.tile();
        counts.insert(counts.end(), {platform.tuning(job.format()).sample_sort.small_sort.tile(),
                                     tier(platform, job).bucket_size, tile, 2 * tile});
    }

    void take_temp_storage(const Platform& platform, const SortJob& job, std::uint64_t count,
                           TempArena& temp) const override {
        SampleSortStorage(temp, platform.tuning(job.format()), tier(platform, job), job,
                          positions_kept(job, instance_), count);
    }

    [[nodiscard]] bool runs_key_loader() const override { return true; }
    [[nodiscard]] bool reads_count_directly() const override { return true; }

    void add_steps(Builder& builder, const SortJob& job) const override {
        SampleSortSteps(builder, job, instance_).add();
    }

    [[nodiscard]] std::vector<TrialInput> trial_inputs(const Tuning& tuning) const override {
        const SampleSortTier& own = tuning.sample_sort.tiers.at(instance_.tier);
        const std::uint32_t small = tuning.sample_sort.small_sort.tile();
        const std::uint32_t tile = own.partition.tile();
        const TrialInput usual{{0, std::max({tile, 2 * own.bucket_size, small}) + tile / 2 + 77}};
        TrialInput sliced{{0, own.local_sort.tile() + 77}};
        sliced.forces_fallback = true;
        // Ties come from a bit range where positions are kept, and otherwise from few distinct keys.
        TrialInput tied = usual;
        if (instance_.is_for_bit_range || tuning.sample_sort.format.has_values) {
            tied.begin_bit = 5;
            tied.end_bit = 13;
        } else {
            tied.random_bits = 0x80200401U;
        }
        std::vector<TrialInput> inputs{usual, sliced, tied};
        if (instance_.tier == 0) inputs.push_back({{0, small - 77}});
        return inputs;
    }

    Instance instance_;
};

constexpr std::array<SampleSort, sample_sort_instances> instances{
    SampleSort({0}), SampleSort({1}),       SampleSort({2}),
    SampleSort({3}), SampleSort({0, true}), SampleSort({1, true})};

} // namespace

const Algorithm& sample_sort_algorithm(std::size_t instance) {
    return instances.at(instance);
}

} // namespace glsort::detail
