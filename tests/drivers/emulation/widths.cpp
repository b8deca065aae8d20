// These tests emulate subgroups that no driver here has, and drivers that misreport their width.
#include "emulation_test.hpp"

namespace glsort::test {

// On the simulator, waves of 32 come only with the ARB extension.
TEST_CASE_METHOD(GpuTest, "ballots rank at a width of 32 under the KHR extension", "[matrix]") {
    Hooks hooks;
    emulation::pose_as(hooks, detail::Vendor::amd, 32'768);
    emulation::emulate_subgroups(hooks, {32, Permutation::xor_32});
    EmulatedSorter sorter(Path::subgroup, hooks);
    REQUIRE(sorter.info().subgroup_width == 32);
    sorter.check_single_tile(pairs_32);
    sorter.check_radix_passes(pairs_32);
}

TEST_CASE_METHOD(GpuTest, "sums that are built from shuffles scan a group", "[matrix]") {
    Hooks hooks;
    emulation::emulate_subgroups(hooks, {32, Permutation::xor_32});
    emulation::prepend(hooks, "include/subgroup.glsl", "#undef SHUFFLE_WIDTH\n#define SHUFFLE_WIDTH 32\n");
    EmulatedSorter(Path::subgroup, hooks).check_single_tile(pairs_32);
}

TEST_CASE_METHOD(GpuTest, "a misreported width gives the right result or a reported step down") {
    struct Lie {
        detail::Vendor vendor;
        std::uint32_t reported;
        std::uint32_t real;
        bool steps_down;
    };
    // The first is what iris does. In the last, shared memory is too small for the real number of subgroups.
    const Lie lie =
        GENERATE(Lie{detail::Vendor::intel, 32, 16, false}, Lie{detail::Vendor::other, 4, 64, false},
                 Lie{detail::Vendor::other, 64, 16, true});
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

TEST_CASE_METHOD(GpuTest, "subgroups of 128 are measured as such, and get the portable path") {
    const detail::SubgroupApi api = GENERATE(detail::SubgroupApi::khr, detail::SubgroupApi::arb);
    CAPTURE(api);
    Hooks hooks;
    emulation::emulate_subgroups(hooks, {128, Permutation::none, api});
    Sorter sorter = make_sorter(Path::automatic, hooks);
    CHECK(sorter.info().subgroup_width == 128);
    CHECK(sorter.info().path == Path::portable);
    CHECK_THAT(sorter.info().step_down_reason, contains("128 wide"));
    CHECK(support::CaseRunner(sorter).run(case_of(pairs_32, 1'000)).passed());
}

// Adreno's compiler chooses between 64 and 128 for each shader, so the probe's width need not be a kernel's.
TEST_CASE_METHOD(GpuTest, "a kernel that runs 128 wide after a probe of 64 writes nothing", "[matrix]") {
    const detail::SubgroupApi api = GENERATE(detail::SubgroupApi::khr, detail::SubgroupApi::arb);
    CAPTURE(api);
    Hooks hooks;
    emulation::emulate_subgroups(hooks, {128, Permutation::none, api});
    emulation::misreport_width(hooks, 64);
    hooks.self_check = false;
    Sorter sorter = make_sorter(Path::subgroup, hooks);
    const Words unsorted = falling(1'000);
    const Buffer keys(unsorted);
    SortDesc desc;
    desc.keys = keys.ref();
    desc.count = unsorted.size();
    CHECK_OK(sorter.sort(desc));
    CHECK(difference(keys.download(), unsorted) == std::string());
}

} // namespace glsort::test
