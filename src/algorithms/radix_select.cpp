// The first few elements of the order, without a sort of the rest. A key and its position make an element
// that equals no other. Passes from the top digit down narrow the range that holds the last wanted one, until
// few more than those lie up to its end. They are collected, and ranked. After Alabi and others,
// "Fast k-selection algorithms for graphics processing units" (2012).
#include "algorithms/radix_select.hpp"

#include "algorithms/elements.hpp"

namespace glsort::detail {
namespace {

constexpr std::uint32_t bin_bits = 12;
/// So many cost less to rank than another pass. The low bits of a position therefore need none.
constexpr std::uint32_t most_unwanted = 1U << bin_bits;
constexpr std::uint32_t group_candidates = 64;

struct RadixSelectTables {
    RadixSelectTables(TableArena& tables, Shape shape, std::uint32_t key_words, std::uint64_t count)
        : bounds(tables.take(2 * (key_words + 1))), below(tables.take(1)), is_narrow_enough(tables.take(1)),
          collected(tables.take(1)),
          candidates(tables.take((most_selected + most_unwanted) * (key_words + 1))),
          minima(tables.take(divide_up(count, shape.tile()) * shape.group_size)) {}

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
          arena_(builder.tables()),
          tables_(arena_, tuning_.selection.tile, job.key.words(), builder.count()) {}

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
        step.table("minima", {tables_.minima, writes_minima});
        builder_.add(step, narrow(std::min<std::uint64_t>(
                               {tiles, tuning_.selection.groups, builder_.platform().device.max_groups})));
    }

    void add_passes(bool of_position, std::uint32_t end_bit, std::uint32_t last_bit) {
        for (; end_bit > last_bit; ++passes_) {
            const std::uint32_t bits = std::min(end_bit - last_bit, bin_bits);
            end_bit -= bits;
            Step step = element_step("radix_select/narrow.comp", tuning_.selection.tile, "select", passes_);
            declare_threads(step, builder_.platform(), 0);
            step.constant("BINS", 1U << bin_bits);
            step.constant("MOST_UNWANTED", most_unwanted);
            step.set("is_first", passes_ == 0);
            step.set("of_position", of_position);
            step.set("digit_shift", end_bit);
            step.set("digit_bits", bits);
            step.bind("global_counts", writes({OperandId::zeros, 0, ((1U << bin_bits) + 1) * word_bytes}));
            step.table("bounds", writes(tables_.bounds));
            step.table("below", writes(tables_.below));
            step.table("is_narrow_enough", writes(tables_.is_narrow_enough));
            step.table("collected", writes(tables_.collected));
            add_over_blocks(step, passes_ == 0);
        }
    }

    void declare_candidates(Step& step, Access (*use)(Range)) const {
        step.constant("MOST_CANDIDATES", most_selected + most_unwanted);
        step.table("collected", use(tables_.collected));
        step.table("candidates", use(tables_.candidates));
    }

    void add_collect() const {
        Step step = element_step("radix_select/collect.comp", tuning_.selection.tile, "collect");
        declare_candidates(step, writes);
        step.table("bounds", reads(tables_.bounds));
        add_over_blocks(step, false);
    }

    void add_rank() const {
        Step step = element_step("radix_select/rank.comp", {tuning_.selection.tile.group_size, 3}, "rank");
        declare_candidates(step, reads);
        step.define("GROUP_CANDIDATES", group_candidates);
        step.define("HAS_VALUES", job_.has_values);
        bind_target(step, job_, job_.target);
        builder_.add(step, Work{job_.wanted + most_unwanted, group_candidates});
    }

    Builder& builder_;
    const SortJob& job_;
    const Tuning& tuning_;
    TableArena arena_;
    RadixSelectTables tables_;
    int passes_ = 0;
};

class RadixSelect final : public Algorithm {
    [[nodiscard]] std::uint64_t limit(const Platform& platform, const SortJob& job) const override {
        return platform.shortcuts && !platform.every_pass && job.wanted <= most_selected ? UINT64_MAX : 0;
    }

    void add_boundaries(const Platform& platform, const SortJob& job, Counts& counts) const override {
        const auto& tuning = platform.tuning(job.format()).selection;
        counts.insert(counts.end(), {tuning.above, std::uint64_t{tuning.groups} * tuning.tile.tile()});
    }

    void take_tables(const Platform& platform, const SortJob& job, std::uint64_t count,
                     TableArena& tables) const override {
        RadixSelectTables(tables, platform.tuning(job.format()).selection.tile, job.key.words(), count);
    }

    [[nodiscard]] bool reads_count_directly() const override { return true; }

    void add_steps(Builder& builder, const SortJob& job) const override {
        RadixSelectSteps(builder, job).add();
    }

    [[nodiscard]] std::vector<Sample> samples(const Tuning& tuning) const override {
        const std::uint32_t count = 3 * std::max(tuning.selection.tile.tile(), most_unwanted) + 77;
        // With two values, only the positions can narrow the range enough.
        return {{{0, count}}, {{0, count}, 1}};
    }
};

constexpr RadixSelect selection;

} // namespace

const Algorithm& radix_select_algorithm = selection;

} // namespace glsort::detail
