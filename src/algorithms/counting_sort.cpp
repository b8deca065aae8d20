#include "algorithms/elements.hpp"
#include "algorithms/narrow.hpp"
#include "algorithms/position_passes.hpp"

namespace glsort::detail {

CountingSortPolicy::CountingSortPolicy(const PolicyTarget& target) {
    if (target.is(Vendor::nvidia)) {
        count = {1024, 16};
        if (target.device.cores != 0) groups = target.device.cores;
        if (target.format.has_values) above = 1 << 17;
        if (target.path != Path::portable) slice = 11008;
    }
    if (target.is(Vendor::software)) above = 1 << 13;
}

namespace {

constexpr std::uint32_t most_values = 1 << 16;
/// See shaders/counting_sort/counters.glsl. Keys of 8 bits and of 16 each have their own.
constexpr std::uint64_t counter_bytes(std::uint64_t values) {
    return (2 * values + 1) * word_bytes;
}
constexpr std::uint64_t wide_counters_offset = alternating_offset + 3072;
static_assert(alternating_offset + counter_bytes(radix) <= wide_counters_offset &&
              wide_counters_offset + counter_bytes(most_values) <= counter_buffer_bytes);
/// With fewer words of keys, a group would spend most of its time on clearing and flushing its histogram.
constexpr std::uint64_t least_span_words = 4096;
constexpr Shape write_shape{radix, 8};
/// This many fill a large GPU. More would cost time, since each group first scans the counts of the high
/// bytes.
constexpr std::uint64_t most_writing_groups = 1024;

struct CountingStorage {
    CountingStorage(TempArena& temp, const Platform& platform, const SortJob& job, std::uint64_t count)
        : value_ends(temp.take(std::uint64_t{1} << job.key.traits().bits)),
          digit_counts(temp.take(2 * radix)), tile_counter(temp.take(1)),
          statuses(
              temp.take(job.has_values
                            ? divide_up(count, PositionPasses::tuning_of(platform).passes.tile.tile()) * radix
                            : 0)) {}

    /// See shaders/counting_sort/values.glsl.
    Range value_ends;
    Range digit_counts;
    Range tile_counter;
    Range statuses;
};

class CountingSteps {
public:
    CountingSteps(Builder& builder, const SortJob& job)
        : builder_(builder), job_(job), tuning_(PositionPasses::tuning_of(builder.platform())),
          values_(1U << job.key.traits().bits), arena_(builder.temp_arena()),
          temp_(arena_, builder.platform(), job, builder.count()) {}

    void add() const {
        add_count();
        add_scan_counts();
        if (job_.has_values) add_positions();
        if (job_.target.keys.operand != OperandId::none) add_write_keys();
    }

private:
    void declare_keys(Step& step) const {
        declare_narrow_form(step, job_.key.traits(), job_.key.order);
        builder_.declare_direct_count(step);
    }

    [[nodiscard]] Step narrow_step(Name file, Shape shape, Name stage) const {
        Step step(file, shape, stage);
        declare_keys(step);
        return step;
    }

    void declare_counters(Step& step, Access (*use)(Range)) const {
        step.set("values", values_);
        step.bind("global_counts",
                  use({OperandId::self_clearing, values_ == radix ? alternating_offset : wide_counters_offset,
                       counter_bytes(values_)}));
    }

    void add_count() const {
        const std::uint32_t slice = std::min(tuning_.counting_sort.slice, values_);
        const std::uint64_t slices = divide_up(values_, slice);
        const std::uint64_t spans =
            std::min(divide_up(job_.key.traits().bytes_of(builder_.count()), least_span_words * word_bytes),
                     std::max<std::uint64_t>(tuning_.counting_sort.groups / slices, 1));
        Step step = narrow_step("counting_sort/count.comp", tuning_.counting_sort.count, "count values");
        declare_key(step, {});
        step.constant("SLICE", slice);
        step.set("slices", slices);
        step.set("status_words", temp_.statuses.size / word_bytes);
        step.bind("source_keys", reads(job_.source.keys));
        declare_counters(step, writes);
        step.bind_temp("digit_counts", writes(temp_.digit_counts));
        step.bind_temp("tile_counter", writes(temp_.tile_counter));
        step.bind_temp("statuses", writes(temp_.statuses));
        builder_.add_sharing(step, spans * slices);
    }

    void add_scan_counts() const {
        Step step = narrow_step("counting_sort/scan_counts.comp", {radix, 1}, "sum rows");
        declare_threads(step, builder_.platform(), 0);
        step.set("counts_low_bytes", job_.has_values);
        declare_counters(step, reads);
        step.bind_temp("value_ends", writes(temp_.value_ends));
        step.bind_temp("digit_counts", writes(temp_.digit_counts));
        builder_.add(step, Work{values_ / radix});
    }

    void add_positions() const {
        const PositionPasses passes{
            job_.key.passes(),  tuning_.passes.tile, tuning_.onesweep.persistent_scatters,
            job_.source.keys,   job_.alternate.keys, job_.target.values,
            temp_.digit_counts, temp_.tile_counter,  temp_.statuses};
        passes.add(builder_, [this](Step& step) { declare_keys(step); });
    }

    void add_write_keys() const {
        Step step = narrow_step("counting_sort/write_keys.comp", write_shape, "write keys");
        declare_threads(step, builder_.platform(), 0);
        step.bind("target_keys", writes(job_.target.keys));
        step.bind_temp("value_ends", reads(temp_.value_ends));
        step.bind_temp("digit_counts", reads(temp_.digit_counts));
        const std::uint64_t tile_keys = write_shape.tile() * (32 / job_.key.traits().bits);
        const std::uint64_t span = round_up(divide_up(builder_.count(), most_writing_groups), tile_keys);
        step.set("span", span);
        builder_.add(step, Work{builder_.count(), narrow(span)});
    }

    Builder& builder_;
    const SortJob& job_;
    const Tuning& tuning_;
    std::uint32_t values_;
    TempArena arena_;
    CountingStorage temp_;
};

class CountingSort final : public Algorithm {
    [[nodiscard]] const char* name() const override { return "counting sort"; }

    [[nodiscard]] CountRange counts(const Platform& platform, const SortJob& job) const override {
        const Device& device = platform.device;
        const KeyTraits& key = job.key.traits();
        if (!key.is_narrow() || !job.key.is_whole() || job.wanted != no_limit) return {};
        // The temporary storage holds a word for each key value, and at most as much again.
        const bool suits_device = device.words_at_any_offset() >= 2 * most_values;
        if (!suits_device || !platform.shortcuts || platform.every_pass) return {};
        const std::uint64_t above = platform.tuning(job.format()).counting_sort.above;
        if (!job.has_values) return {above, device.words_at_any_offset() * (32 / key.bits)};
        if (!job.generates_values || platform.path != Path::onesweep) return {};
        return {above, std::min(PositionPasses::most_elements, device.words_at_any_offset())};
    }

    void take_temp_storage(const Platform& platform, const SortJob& job, std::uint64_t count,
                           TempArena& temp) const override {
        CountingStorage(temp, platform, job, count);
    }

    [[nodiscard]] bool reads_count_directly() const override { return true; }
    [[nodiscard]] bool takes_packed_keys() const override { return true; }

    void add_steps(Builder& builder, const SortJob& job) const override { CountingSteps(builder, job).add(); }

    [[nodiscard]] std::vector<TrialInput> trial_inputs(const Tuning& tuning) const override {
        const std::uint32_t count = 2 * std::max(tuning.passes.tile.tile(), 2 * write_shape.tile()) + 77;
        // The second input has a dominant digit in each byte.
        return {{{0, count}, UINT32_MAX}, {{0, count}, 0x8001}};
    }
};

constexpr CountingSort counting_sort;

} // namespace

const Algorithm& counting_sort_algorithm = counting_sort;

} // namespace glsort::detail
