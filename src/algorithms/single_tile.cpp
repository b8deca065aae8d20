#include "algorithms/elements.hpp"

namespace glsort::detail {

SingleTilePolicy::SingleTilePolicy(const PolicyTarget& target) {
    if (target.is(Vendor::nvidia) && target.path != Path::portable) shape = {512, 8};
    // With 16 items, ballots take so many registers that GCN has room for one wave a SIMD.
    if (target.is(Vendor::amd, Path::subgroup)) shape = {512, 8};
    if (target.is(Vendor::software)) shape = {256, 8};
    shape = BlockPolicy(target).fitted(target.device, shape);
}

namespace {

class SingleTile final : public Algorithm {
    [[nodiscard]] const char* name() const override { return "single tile"; }
    [[nodiscard]] CountRange counts(const Platform& platform, const SortJob& job) const override {
        return {0, platform.shortcuts ? platform.tuning(job.format()).single_tile.shape.tile() : 0};
    }
    [[nodiscard]] bool fits_small_devices() const override { return true; }
    [[nodiscard]] bool reads_count_directly() const override { return true; }
    void add_steps(Builder& builder, const SortJob& job) const override {
        add_tile_sorts(builder, job, job.target);
    }
    [[nodiscard]] std::vector<TrialInput> trial_inputs(const Tuning& tuning) const override {
        return {{{0, tuning.single_tile.shape.tile() - 3}}};
    }
};

constexpr SingleTile single_tile;

} // namespace

const Algorithm& single_tile_algorithm = single_tile;

Step tile_sort_step(const Builder& builder, const SortJob& job, Shape shape, Name stage,
                    const Arrays& target) {
    const Platform& platform = builder.platform();
    const Quirks quirks = quirks_of(platform.device);
    Step step("single_tile/sort.comp", shape, stage);
    builder.declare_direct_count(step);
    declare_elements(step, job, job.source, target);
    declare_ranking(step, platform, job,
                    quirks.spills_looped_ballots ? Ranking::barriers : platform.tuning(job.format()).ranking);
    step.constant("ROUND_STEP", shape.items % 4 == 0 ? shape.items / 4 : shape.items);
    step.define("ROLLED_ROUNDS", quirks.spills_unrolled_rounds);
    step.define("SEGMENTED", job.segments.has_value());
    step.set("generates_values", job.generates_values);
    return step;
}

void add_tile_sorts(Builder& builder, const SortJob& job, const Arrays& target) {
    const Shape shape = builder.platform().tuning(job.format()).single_tile.shape;
    // Groups past a count on the GPU leave at once, which costs less than an indirect dispatch.
    Step step = tile_sort_step(builder, job, shape, "tile sort", target);
    declare_listed(step, {});
    builder.add(step, Work{builder.count(), shape.tile()});
}

} // namespace glsort::detail
