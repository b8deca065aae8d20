// A key and its position make an element that equals no other. Passes from the top digit down narrow the
// range that holds the k-th element, until few more than k lie up to its end. Those are collected and ranked.
#include "algorithms/elements.hpp"

namespace glsort::detail {

RadixSelectPolicy::RadixSelectPolicy(const PolicyTarget& target) {
    if (target.is(Vendor::nvidia)) {
        tile = {1024, 16};
        if (target.device.cores != 0) groups = 2 * target.device.cores;
    }
    if (target.is(Vendor::software)) above = 1 << 13;
}

namespace {

constexpr std::uint32_t bin_bits = 12;
/// Ranking so many extra candidates costs less than another pass, so the low bits of a position need none.
constexpr std::uint32_t most_unwanted = 1U << bin_bits;
constexpr std::uint32_t group_candidates = 64;

struct RadixSelectStorage {
    RadixSelectStorage(TempArena& temp, Shape shape, std::uint32_t key_words, std::uint64_t count)
        : bounds(temp.take(2 * (key_words + 1))), below(temp.take(1)), is_narrow_enough(temp.take(1)),
          collected(temp.take(1)), candidates(temp.take((most_selected + most_unwanted) * (key_words + 1))),
          minima(temp.take(divide_up(count, shape.tile()) * shape.group_size)) {}

    /// The least and the greatest element of the range.
    Range bounds;
    /// How many elements lie below the range.
    Range below;
    Range is_narrow_enough;
    Range collected;
    Range candidates;
    /// The leading word of each block's least key.
    Range minima;
};

class RadixSelectSteps {
public:
    RadixSelectSteps(Builder& builder, const SortJob& job)
        : builder_(builder), job_(job), tuning_(builder.platform().tuning(job.format())),
          arena_(builder.temp_arena()),
          temp_(arena_, tuning_.radix_select.tile, job.key.words(), builder.count()) {}

    void add() {
        add_passes(false, job_.key.bits(), 0);
        add_passes(true, std::max(bits_below(builder_.count()), bin_bits + 1), bin_bits);
        add_collect();
        add_rank();
    }

private:
    /// For shaders/radix_select/elements.glsl.
    [[nodiscard]] Step element_step(Name file, Shape shape, Name stage, int pass = -1) const {
        Step step(file, shape, stage, pass);
        builder_.declare_direct_count(step);
        declare_key(step, job_.key);
        step.set("wanted", job_.wanted);
        step.bind("source_keys", reads(job_.source.keys));
        return step;
    }

    /// For shaders/radix_select/blocks.glsl.
    void add_over_blocks(Step& step, bool writes_minima) const {
        const std::uint64_t tiles = divide_up(builder_.count(), step.kernel.shape.tile());
        step.bind_temp("minima", {temp_.minima, writes_minima});
        builder_.add_sharing(step, std::min<std::uint64_t>(tiles, tuning_.radix_select.groups));
    }

    void add_passes(bool of_position, std::uint32_t end_bit, std::uint32_t last_bit) {
        for (; end_bit > last_bit; ++passes_) {
            const std::uint32_t bits = std::min(end_bit - last_bit, bin_bits);
            end_bit -= bits;
            Step step =
                element_step("radix_select/narrow.comp", tuning_.radix_select.tile, "select", passes_);
            declare_threads(step, builder_.platform(), 0);
            step.constant("BINS", 1U << bin_bits);
            step.constant("MOST_UNWANTED", most_unwanted);
            step.set("is_first", passes_ == 0);
            step.set("of_position", of_position);
            step.set("digit_shift", end_bit);
            step.set("digit_bits", bits);
            step.bind("global_counts",
                      writes({OperandId::self_clearing, 0, ((1U << bin_bits) + 1) * word_bytes}));
            step.bind_temp("bounds", writes(temp_.bounds));
            step.bind_temp("below", writes(temp_.below));
            step.bind_temp("is_narrow_enough", writes(temp_.is_narrow_enough));
            step.bind_temp("collected", writes(temp_.collected));
            add_over_blocks(step, passes_ == 0);
        }
    }

    void declare_candidates(Step& step, Access (*use)(Range)) const {
        step.constant("MOST_CANDIDATES", most_selected + most_unwanted);
        step.bind_temp("collected", use(temp_.collected));
        step.bind_temp("candidates", use(temp_.candidates));
    }

    void add_collect() const {
        Step step = element_step("radix_select/collect.comp", tuning_.radix_select.tile, "collect");
        declare_candidates(step, writes);
        step.bind_temp("bounds", reads(temp_.bounds));
        add_over_blocks(step, false);
    }

    void add_rank() const {
        Step step = element_step("radix_select/rank.comp", {tuning_.radix_select.tile.group_size, 3}, "rank");
        declare_candidates(step, reads);
        step.define("GROUP_CANDIDATES", group_candidates);
        step.define("HAS_VALUES", job_.has_values);
        bind_target(step, job_, job_.target);
        builder_.add(step, Work{job_.wanted + most_unwanted, group_candidates});
    }

    Builder& builder_;
    const SortJob& job_;
    const Tuning& tuning_;
    TempArena arena_;
    RadixSelectStorage temp_;
    int passes_ = 0;
};

class RadixSelect final : public Algorithm {
    [[nodiscard]] const char* name() const override { return "radix select"; }

    [[nodiscard]] CountRange counts(const Platform& platform, const SortJob& job) const override {
        if (!platform.shortcuts || platform.every_pass || job.wanted > most_selected) return {};
        return {platform.tuning(job.format()).radix_select.above, UINT64_MAX};
    }

    void add_boundaries(const Platform& platform, const SortJob& job, Counts& counts) const override {
        const RadixSelectPolicy& policy = platform.tuning(job.format()).radix_select;
        counts.push_back(std::uint64_t{policy.groups} * policy.tile.tile());
    }

    void take_temp_storage(const Platform& platform, const SortJob& job, std::uint64_t count,
                           TempArena& temp) const override {
        RadixSelectStorage(temp, platform.tuning(job.format()).radix_select.tile, job.key.words(), count);
    }

    [[nodiscard]] bool reads_count_directly() const override { return true; }
    [[nodiscard]] bool writes_only_wanted() const override { return true; }

    void add_steps(Builder& builder, const SortJob& job) const override {
        RadixSelectSteps(builder, job).add();
    }

    [[nodiscard]] std::vector<TrialInput> trial_inputs(const Tuning& tuning) const override {
        const std::uint32_t count = 3 * std::max(tuning.radix_select.tile.tile(), most_unwanted) + 77;
        // With two distinct keys, only the positions can narrow the range enough.
        return {{{0, count}}, {{0, count}, 1}};
    }
};

constexpr RadixSelect radix_select;

} // namespace

const Algorithm& radix_select_algorithm = radix_select;

} // namespace glsort::detail
