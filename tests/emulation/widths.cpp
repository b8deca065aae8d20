// Subgroups of 32 and 64, which no CPU driver has, and drivers that misreport theirs.
#include "emulation_test.hpp"

namespace glsort::test {
namespace {

/// Inputs on which masks or arrays sized for 32 lanes go wrong.
void check_lane_cases(EmulatedSorter& sorter) {
    Words cycle = rising(5'120);
    for (std::uint32_t& key : cycle)
        key %= 64;
    for (const Words& keys : {Words(128, 7), falling(256), cycle}) {
        sorter.check(case_of(pairs_32, keys));
        if (keys.size() <= 256) sorter.check(case_of(pairs_32, keys), Shortcuts::on);
    }
}

/// AMD's tuning: shared memory has room for subgroups of 32, whatever the probe says.
Hooks amd(const emulation::Subgroups& subgroups) {
    Hooks hooks;
    emulation::pose_as(hooks, detail::Vendor::amd, 32'768);
    emulation::emulate_subgroups(hooks, subgroups);
    return hooks;
}

void check_every_method(const Hooks& hooks, std::uint32_t width, ElementFormat format) {
    EmulatedSorter onesweep(Path::onesweep, hooks);
    REQUIRE(onesweep.info().subgroup_width == width);
    onesweep.check_single_tile(format);
    onesweep.check_merged_tiles(format);
    onesweep.check_tiles(format);
    onesweep.check_segments(format);
    EmulatedSorter(Path::subgroup, hooks).check_tiles(format);
}

} // namespace

TEST_CASE_METHOD(GpuTest, "nothing is sized for 32 lanes at a width of 64") {
    EmulatedSorter sorter(Path::onesweep, amd({64}));
    REQUIRE(sorter.info().subgroup_width == 64);
    check_lane_cases(sorter);
    sorter.check_single_tile(pairs_32);
    sorter.check_tiles(pairs_32);
}

TEST_CASE_METHOD(GpuTest, "a mask cut to 32 lanes is right at a width of 32 and wrong at 64",
                 "[matrix][widths]") {
    const auto cut_masks = [](std::uint32_t width) {
        Hooks hooks = amd({width});
        emulation::append(hooks, "include/subgroup.glsl",
                          "#define subgroup_lanes_below() uvec2(subgroup_lanes_below().x, 0u)");
        return hooks;
    };
    EmulatedSorter(Path::subgroup, cut_masks(32)).check(case_of(pairs_32, falling(256)), Shortcuts::on);
    EmulatedSorter(Path::subgroup, cut_masks(64)).check_wrong(case_of(pairs_32, falling(256)), Shortcuts::on);
}

// Between them the next four give each width both extensions, and each method all four formats.
TEST_CASE_METHOD(GpuTest, "width 64, ARB: every method sorts 64-bit pairs", "[matrix][widths]") {
    check_every_method(amd({64, SubgroupApi::arb, Permutation::xor_32}), 64, pairs_64);
}

TEST_CASE_METHOD(GpuTest, "width 64, KHR: every method sorts 32-bit keys", "[matrix][widths]") {
    check_every_method(amd({64, SubgroupApi::khr, Permutation::reversed}), 64, keys_32);
}

TEST_CASE_METHOD(GpuTest, "width 32, ARB: every method sorts 64-bit keys", "[matrix][widths]") {
    check_every_method(amd({32, SubgroupApi::arb, Permutation::reversed}), 32, keys_64);
}

TEST_CASE_METHOD(GpuTest, "width 32, KHR: every method sorts 32-bit pairs", "[matrix][widths]") {
    const Hooks hooks = amd({32, SubgroupApi::khr, Permutation::xor_32});
    check_every_method(hooks, 32, pairs_32);
    EmulatedSorter sorter(Path::onesweep, hooks);
    check_lane_cases(sorter);
    sorter.check_depth();
}

TEST_CASE_METHOD(GpuTest, "a misreported width gives the right result or a reported step down",
                 "[matrix][widths]") {
    struct Lie {
        detail::Vendor vendor;
        std::uint32_t reported;
        std::uint32_t real;
        bool steps_down;
    };
    // The first two are what radeonsi and iris do. In the last, shared memory is too small for the real rows.
    const Lie lie =
        GENERATE(Lie{detail::Vendor::amd, 64, 32, false}, Lie{detail::Vendor::intel, 32, 16, false},
                 Lie{detail::Vendor::other, 4, 64, false}, Lie{detail::Vendor::other, 64, 16, true});
    CAPTURE(lie.reported, lie.real);
    Hooks hooks;
    emulation::pose_as(hooks, lie.vendor, 32'768);
    emulation::emulate_subgroups(hooks, {lie.real});
    emulation::misreport_width(hooks, lie.reported);
    Sorter sorter = make_sorter(Path::automatic, hooks);
    const support::Outcome result = support::CaseRunner(sorter).run(case_of(pairs_32, 1'000));
    INFO(result.message << sorter.info().step_down_reason);
    CHECK(result.passed());
    CHECK((sorter.info().path == Path::portable) == lie.steps_down);
    CHECK(sorter.info().step_down_reason.empty() != lie.steps_down);
}

TEST_CASE_METHOD(GpuTest, "a width that the driver does not run ends in a reported step down") {
    const std::uint32_t reported = GENERATE(64U, 48U, 128U);
    CAPTURE(reported);
    Hooks hooks;
    emulation::misreport_width(hooks, reported);
    Sorter sorter = make_sorter(Path::automatic, hooks);
    CHECK(support::CaseRunner(sorter).run(case_of(pairs_32, 10'000)).passed());
    CHECK(sorter.info().path == Path::portable);
    CHECK_THAT(sorter.info().step_down_reason, contains(reported == 64 ? "self-check" : "wide"));
}

} // namespace glsort::test
