#include "algorithms/elements.hpp"
#include "algorithms/onesweep_steps.hpp"
#include "algorithms/position_passes.hpp"

namespace glsort::detail {

OnesweepPolicy::OnesweepPolicy(const PolicyTarget& target) {
    const auto [key_words, has_values] = target.format;
    if (target.is(Vendor::nvidia, Path::onesweep)) {
        histogram = key_words == 1 && !has_values ? Shape{512, 16} : Shape{1024, 8};
        if (target.device.cores != 0) histogram_groups = 2 * target.device.cores;
        loading_items = 2;
        lookback_batch = 12;
        spin_limit = 4096;
        has_tile_counter = false;
        if (target.device.cores != 0) persistent_scatters = 1;
        if (target.device.cores != 0 && target.device.subgroup_arithmetic) persistent_local_sorts = 1;
        local_sort = key_words == 2 && has_values ? Shape{512, 12} : Shape{1024, 6};
    }
    // A scatter that drops keys spills registers on iris.
    if (target.is(Vendor::intel)) drops_keys = false;
    if (target.is(Vendor::software)) {
        histogram = {256, 4};
        histogram_groups = 64;
        loading_items = 1;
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

bool gains_by_loading(const Platform& platform, const SortJob& job) {
    if (job.key_loader) return onesweep_runs_key_loader(platform, job);
    // Stored values would have to be copied too, and a kept source needs no copy.
    return platform.shortcuts && !platform.every_pass && job.key.passes() % 2 != 0 && !job.keeps_source &&
           (job.generates_values || !job.has_values);
}

class Onesweep final : public RadixSort {
public:
    constexpr Onesweep(Tiles tiles, OnesweepForm form) : RadixSort(tiles), form_(form) {}

private:
    [[nodiscard]] const Tuning& tuning_of(const Platform& platform, const SortJob& job) const override {
        return form_ == OnesweepForm::positions ? PositionPasses::tuning_of(platform)
                                                : RadixSort::tuning_of(platform, job);
    }

    [[nodiscard]] const char* name() const override {
        return form_ == OnesweepForm::hybrid ? "hybrid radix sort" : "onesweep";
    }

    [[nodiscard]] CountRange counts(const Platform& platform, const SortJob& job) const override {
        if (platform.path != Path::onesweep) return {};
        const CountRange own = RadixSort::counts(platform, job);
        if (form_ == OnesweepForm::plain) return own;
        if (loads(form_)) {
            if (!gains_by_loading(platform, job)) return {};
            // Its arrays are never bound in windows.
            const std::uint64_t most =
                std::min(own.most, platform.device.words_at_any_offset() / job.key.words());
            if (form_ == OnesweepForm::loading) return {0, most};
            const bool needs_only_positions = job.key_loader && job.generates_values && !job.wants_keys;
            return {0, needs_only_positions && job.key.passes() <= 2
                           ? std::min(most, PositionPasses::most_elements)
                           : 0};
        }
        // The top bits of floats are seldom evenly spread, and steps that the GPU leaves out still cost a
        // dispatch.
        const bool suits_hybrid = platform.tuning(job.format()).onesweep.persistent_local_sorts != 0 &&
                                  !job.key.traits().is_float && job.key.passes() >= 4;
        // The local sort is one dispatch, in which a tile may need a pass for each byte.
        return {0, suits_hybrid ? platform.device.dispatch_budget() / (job.key.words() * word_bytes) : 0};
    }

    void take_temp_storage(const Platform& platform, const SortJob& job, std::uint64_t count,
                           TempArena& temp) const override {
        take_onesweep_storage(temp, divide_up(count, shape(tuning_of(platform, job)).tile()));
    }

    [[nodiscard]] bool prefers_alternate(const SortJob& job) const override {
        return !loads(form_) && RadixSort::prefers_alternate(job);
    }
    [[nodiscard]] bool runs_key_loader() const override { return loads(form_); }
    [[nodiscard]] bool reads_count_directly() const override { return loads(form_); }

    void add_steps(Builder& builder, const SortJob& job) const override {
        const Shape tile = shape(tuning_of(builder.platform(), job));
        add_onesweep_steps(builder, job, form_, tile, has_large_tiles());
    }

    [[nodiscard]] std::vector<TrialInput> trial_inputs(const Tuning& tuning) const override {
        std::vector<TrialInput> all = RadixSort::trial_inputs(tuning);
        if (form_ == OnesweepForm::positions) all.front().has_short_depths = true;
        if (form_ != OnesweepForm::hybrid) return all;
        all.push_back({all.front().offsets, UINT32_MAX});
        // With so few keys, the first tile spans more top digits than the local sort has bins.
        all.push_back({{0, tuning.onesweep.local_sort.tile() + 77}, UINT32_MAX});
        return all;
    }

    OnesweepForm form_;
};

constexpr Onesweep small_onesweep(RadixSort::Tiles::small, OnesweepForm::plain);
constexpr Onesweep hybrid_onesweep(RadixSort::Tiles::large, OnesweepForm::hybrid);
constexpr Onesweep onesweep(RadixSort::Tiles::large, OnesweepForm::plain);
constexpr Onesweep small_loading_onesweep(RadixSort::Tiles::small, OnesweepForm::loading);
constexpr Onesweep loading_onesweep(RadixSort::Tiles::large, OnesweepForm::loading);
constexpr Onesweep small_position_onesweep(RadixSort::Tiles::small, OnesweepForm::positions);
constexpr Onesweep position_onesweep(RadixSort::Tiles::large, OnesweepForm::positions);

} // namespace

bool onesweep_runs_key_loader(const Platform& platform, const SortJob& job) {
    constexpr std::uint32_t own_bindings = 4;
    // A key of all ones marks a dropped element. A key function may return it, and so may 32 bits of steps.
    const bool has_spare_key =
        !job.key_loader->is_key_function && (job.key.traits().is_float || !job.key.is_whole());
    const Tuning& tuning = platform.tuning(job.format());
    // Dropping takes ballots.
    const bool can_drop = tuning.onesweep.drops_keys && tuning.ranking != Ranking::barriers;
    return platform.path == Path::onesweep && platform.shortcuts && !platform.every_pass && has_spare_key &&
           can_drop && job.key_loader->bindings + own_bindings <= binding_count;
}

const Algorithm& small_onesweep_algorithm = small_onesweep;
const Algorithm& hybrid_onesweep_algorithm = hybrid_onesweep;
const Algorithm& onesweep_algorithm = onesweep;
const Algorithm& small_loading_onesweep_algorithm = small_loading_onesweep;
const Algorithm& loading_onesweep_algorithm = loading_onesweep;
const Algorithm& small_position_onesweep_algorithm = small_position_onesweep;
const Algorithm& position_onesweep_algorithm = position_onesweep;

} // namespace glsort::detail
