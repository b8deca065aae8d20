// Sorts tiles, and merges them a few at a time by ranking each element in the other runs, as in Hagerup and
// Rüb, "Optimal merging and sorting on the EREW PRAM" (1989).
#include "algorithms/sample_sort.hpp"
#include "algorithms/single_tile.hpp"

namespace glsort::detail {
namespace {

constexpr std::uint32_t merge_ways = 4;

class MultiwayMerge final : public Algorithm {
    [[nodiscard]] std::uint64_t limit(const Platform& platform, const SortJob& job) const override {
        if (!platform.shortcuts) return 0;
        // The widest keys must fit one binding, at any offset.
        const auto& tuning = platform.tuning(job.format()).multiway_merge;
        const bool yields = sample_sort_algorithm(0).limit(platform, job) != 0;
        return std::min<std::uint64_t>(yields ? tuning.limit_before_buckets : tuning.limit,
                                       platform.device.max_binding_bytes / 16);
    }

    void add_boundaries(const Platform& platform, const SortJob& job, Counts& counts) const override {
        for (std::uint64_t run = platform.tuning(job.format()).tile.shape.tile(); run < limit(platform, job);
             run *= merge_ways)
            counts.push_back(run);
    }

    [[nodiscard]] bool reads_count_directly() const override { return true; }

    void add_steps(Builder& builder, const SortJob& job) const override {
        const std::uint64_t tile = builder.platform().tuning(job.format()).tile.shape.tile();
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
            Step merge("multiway_merge/merge.comp", {256, 1}, "merge", level);
            builder.declare_direct_count(merge);
            declare_elements(merge, job, before_level(level), before_level(level + 1));
            merge.constant("MERGE_WAYS", merge_ways);
            merge.set("run_length", run);
            builder.add(merge, Work{builder.count(), merge.kernel.shape.group_size});
        }
    }

    [[nodiscard]] std::vector<Sample> samples(const Tuning& tuning) const override {
        return {{{0, 2 * tuning.tile.shape.tile() + 77}}};
    }
};

constexpr MultiwayMerge multiway_merge;

} // namespace

extern const Algorithm& multiway_merge_algorithm;
const Algorithm& multiway_merge_algorithm = multiway_merge;

} // namespace glsort::detail
