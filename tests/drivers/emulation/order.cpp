// A CPU driver runs invocations and groups in rising order, which hides races. These tests use other orders.
#include "emulation_test.hpp"

namespace glsort::test {
namespace {

Hooks permuted(Permutation invocations, Permutation groups) {
    Hooks hooks;
    emulation::permute_invocations(hooks, invocations);
    emulation::permute_groups(hooks, groups);
    return hooks;
}

Hooks hostile_look_back(bool withheld) {
    Hooks hooks;
    if (withheld)
        emulation::withhold_statuses(hooks);
    else
        emulation::permute_groups(hooks, Permutation::reversed);
    return hooks;
}

Case tiles_64(const EmulatedSorter& sorter) {
    return case_of(pairs_32, 64 * sorter.tuning(pairs_32).passes.tile.tile());
}

} // namespace

TEST_CASE_METHOD(GpuTest, "no scan relies on the order of invocations") {
    EmulatedSorter sorter(Path::portable, permuted(GENERATE(Permutation::xor_32, Permutation::reversed), {}));
    sorter.check_radix_passes(keys_32);
    sorter.check(case_of(keys_32, 1 << 19));
}

TEST_CASE_METHOD(GpuTest, "every kernel sorts with invocations and groups permuted", "[simulated]") {
    const bool reversed = GENERATE(true, false);
    CAPTURE(reversed);
    const Hooks hooks = reversed ? permuted(Permutation::reversed, Permutation::reversed)
                                 : permuted(Permutation::xor_32, Permutation::odd_first);
    const ElementFormat format = reversed ? pairs_32 : keys_64;
    EmulatedSorter portable(Path::portable, hooks);
    portable.check_single_tile(format);
    portable.check_multiway_merge(format);
    portable.check_sample_sort(format);
    portable.check_radix_passes(format);
    portable.check_segments(format);
    portable.check_records(reversed ? "ivec2" : "particle");
    portable.check_radix_select(format);
    portable.check_catalogue();
    EmulatedSorter(Path::subgroup, hooks).check_radix_passes(format);
    EmulatedSorter(Path::onesweep, hooks).check_radix_passes(format);
}

TEST_CASE_METHOD(GpuTest, "persistent workgroups take every longer segment among many short ones",
                 "[simulated]") {
    Hooks hooks = permuted(Permutation::reversed, Permutation::odd_first);
    emulation::edit_device(hooks, [](detail::Device& device) { device.cores = 3; });
    // With a spin limit of 0, a workgroup exits at the first phase that has not begun.
    const std::uint32_t spin_limit = GENERATE(0U, 1000U);
    emulation::edit_tuning(hooks, [spin_limit](detail::Tuning& tuning) {
        tuning.segments.persistent_groups = 1;
        tuning.onesweep.spin_limit = spin_limit;
    });
    emulation::BoundsCheck bounds(hooks);
    EmulatedSorter sorter(Path::portable, hooks, &bounds);
    sorter.check_segments(pairs_32);

    Case c = case_of(pairs_32, 40'000, Distribution::low_entropy);
    c.segments = {support::SegmentLayout::given, 0, rising(1'000)};
    sorter.check(c, Shortcuts::on);
    for (const std::uint32_t end : {1'300U, 2'000U, 3'000U, 4'000U, 9'000U, 39'000U}) {
        c.segments.offsets.push_back(end);
        sorter.check(c, Shortcuts::on);
    }
    // Three passes need a copy at the end, and a source that must stay unchanged needs one more dispatch.
    c.end_bit = 24;
    sorter.check(c, Shortcuts::on);
    c.outputs = support::Outputs::both;
    for (const std::uint32_t end_bit : {8U, 24U, 32U}) {
        c.end_bit = end_bit;
        sorter.check(c, Shortcuts::on);
    }
}

TEST_CASE_METHOD(GpuTest, "64 tiles finish in reverse order, and with every other status withheld") {
    const bool withheld = GENERATE(false, true);
    CAPTURE(withheld);
    EmulatedSorter sorter(Path::onesweep, hostile_look_back(withheld));
    sorter.check(tiles_64(sorter));
    sorter.check_radix_passes(pairs_32);
}

TEST_CASE_METHOD(GpuTest, "a look-back that gives up gets its result from the recount", "[simulated]") {
    const bool withheld = GENERATE(false, true);
    CAPTURE(withheld);
    Hooks hooks = hostile_look_back(withheld);
    // Every tile is counted as if it were the first.
    emulation::replace(hooks, "onesweep/lookback.glsl", "recount_tile(earlier,", "recount_tile(0u,");
    EmulatedSorter sorter(Path::onesweep, hooks);
    sorter.check_wrong(tiles_64(sorter));
}

TEST_CASE_METHOD(GpuTest, "the recount follows windows and split dispatches", "[simulated]") {
    Hooks hooks = hostile_look_back(true);
    emulation::permute_groups(hooks, Permutation::reversed);
    emulation::edit_device(hooks, [](detail::Device& device) {
        device.max_binding_bytes = 128 << 10;
        device.max_groups = 5;
    });
    EmulatedSorter(Path::onesweep, hooks).check(case_of(pairs_64, 40'001));
}

} // namespace glsort::test
