// The library's own kernels, on AMD's waves.
#include "common/cases/runner.hpp"
#include "common/emulation/edits.hpp"
#include "simulated_context.hpp"
#include "simulator/client/inspection.hpp"

namespace glsort::test {
namespace {

using detail::Hooks;

struct Sorted {
    support::Outcome outcome;
    /// The last dispatch.
    simulator::KernelRun run;
};

/// The self-check is off, so that a wrong shader shows its wrong result.
Sorted sort_one_tile(Path path, Hooks hooks) {
    hooks.self_check = false;
    Options options;
    options.path = path;
    Result<Sorter> sorter = detail::create_sorter(simulated_context().loader(), options, hooks);
    REQUIRE(sorter.message() == std::string());
    support::Case c;
    c.count = detail::platform_of(*sorter).tuning({}).single_tile.shape.tile();
    simulator::Census census;
    const support::Outcome outcome = support::CaseRunner(*sorter).run(c);
    REQUIRE_FALSE(census.runs.empty());
    return {outcome, census.runs.back()};
}

TEST_CASE("A mask cut to 32 lanes is right on waves of 32 and wrong on waves of 64") {
    Hooks hooks;
    emulation::append(hooks, "block/counters.glsl",
                      "#define subgroup_lanes_below() uvec2(subgroup_lanes_below().x, 0u)");
    const Sorted sorted = sort_one_tile(Path::subgroup, hooks);
    INFO(sorted.outcome.message);
    CHECK(sorted.outcome.passed() == (sorted.run.wave_width == 32));
    CHECK(sorted.outcome.mismatch.has_value() == (sorted.run.wave_width == 64));
}

// Where Mesa leaves a loop over the items rolled, each index into the registers costs a chain of selects.
TEST_CASE("The tile sort's loops over its items are unrolled") {
    const Sorted sorted = sort_one_tile(Path::portable, {});
    REQUIRE(sorted.outcome.passed());
    constexpr std::uint64_t keys_times_passes = std::uint64_t{4096} * 4;
    CHECK(sorted.run.counts.vector * sorted.run.wave_width / keys_times_passes < 30);
}

} // namespace
} // namespace glsort::test
