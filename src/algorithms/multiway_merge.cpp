#include "algorithms/elements.hpp"

namespace glsort::detail {
namespace {

constexpr std::uint32_t merge_ways = 4;

class MultiwayMerge final : public Algorithm {
    [[nodiscard]] const char* name() const override { return "multiway merge"; }

    [[nodiscard]] CountRange counts(const Platform& platform, const SortJob& job) const override {
        if (!platform.shortcuts) return {};
        // The widest keys must fit one binding, at any offset.
        return {0, std::min<std::uint64_t>(platform.tuning(job.format()).multiway_merge.limit,
                                           platform.device.max_binding_bytes / 16)};
    }

    void add_boundaries(const Platform& platform, const SortJob& job, Counts& counts) const override {
        const Tuning& tuning = platform.tuning(job.format());
        for (std::uint64_t run = tuning.single_tile.shape.tile(); run < tuning.multiway_merge.limit;
             run *= merge_ways)
            counts.push_back(run);
    }

    [[nodiscard]] bool fits_small_devices() const override { return true; }
    [[nodiscard]] bool reads_count_directly() const override { return true; }

    void add_steps(Builder& builder, const SortJob& job) const override {
        const std::uint64_t tile = builder.platform().tuning(job.format()).single_tile.shape.tile();
        int levels = 0;
        for (std::uint64_t run = tile; run < builder.count(); run *= merge_ways)
            ++levels;
        // The last level ends in the target.
        const auto before_level = [&](int level) {
            return (levels - level) % 2 == 0 ? job.target : job.alternate;
        };
        add_tile_sorts(builder, job, before_level(0));

        std::uint64_t run = tile;
        for (int level = 0; level < levels; ++level, run *= merge_ways) {
            Step merge("multiway_merge/merge.comp", {builder.device().usual_group_size(), 1}, "merge", level);
            builder.declare_direct_count(merge);
            declare_elements(merge, job, before_level(level), before_level(level + 1));
            merge.constant("MERGE_WAYS", merge_ways);
            merge.set("run_length", run);
            builder.add(merge, Work{builder.count(), merge.kernel.shape.group_size});
        }
    }

    [[nodiscard]] std::vector<TrialInput> trial_inputs(const Tuning& tuning) const override {
        return {{{0, 2 * tuning.single_tile.shape.tile() + 77}}};
    }
};

constexpr MultiwayMerge multiway_merge;

} // namespace

const Algorithm& multiway_merge_algorithm = multiway_merge;

} // namespace glsort::detail
