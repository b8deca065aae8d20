// Runs each algorithm, and each of its tiers, at the least count for which the planner chooses it. A
// simulated GPU has 64 KiB of shared memory, so it also runs NVIDIA's shapes, for which llvmpipe has no room.
// These tests are slow, so tests/drivers/matrix.sh runs them and ctest does not.
#include "algorithms/choose_algorithm.hpp"
#include "common/cases/runner.hpp"
#include "common/emulation/devices.hpp"
#include "common/emulation/execution.hpp"
#include "simulated_context.hpp"
#include "support/planned_case.hpp"

#include <algorithm>
#include <set>

namespace glsort::test {
namespace {

using detail::Algorithm;
using support::Case;
using Names = std::set<std::string>;

/// The simulator takes seconds for so many elements. A larger case runs only if no other reaches its
/// algorithm.
constexpr std::uint64_t affordable_count = (1 << 20) + 1;

/// Between them, these kinds of sort select every algorithm, and each way in which one handles values.
std::vector<std::string> kinds_of_sort(Path path) {
    if (path != Path::onesweep) return {"--indices"};
    return {"--key u32",
            "--key f32 --indices",
            "--key u64 --values 4",
            "--bits 0:16",
            "--bits 1:30",
            "--key u16",
            "--key u8 --indices",
            "--segments mixed",
            "--segments mixed --outputs keys --limit 32",
            "--outputs keys --limit 100",
            "--depth --cull frustum"};
}

struct Choice {
    Case c;
    const Algorithm* algorithm = nullptr;
};

/// Adds this kind of sort once for each algorithm that the planner gives it.
void add_choices(const detail::Platform& platform, const Case& kind, std::vector<Choice>& choices) {
    const PlannedCase planned(kind);
    detail::Counts boundaries = size_boundaries(platform, *planned.operation(0));
    // The first algorithm gets a partly filled tile, since one element would show little.
    boundaries.insert(boundaries.begin(), boundaries.at(0) / 2);
    const Algorithm* previous = nullptr;
    for (const std::uint64_t boundary : boundaries) {
        detail::Plan plan;
        make_plan(platform, *planned.operation(boundary + 1), plan);
        if (plan.variant.algorithm != previous)
            choices.push_back({with_count(kind, boundary + 1), plan.variant.algorithm});
        previous = plan.variant.algorithm;
    }
}

struct VariantLog : detail::Observer {
    void after_plan(const detail::Run& run) override { last = run.plan.variant; }
    detail::Variant last;
};

/// Returns the names of the algorithms that ran. The self-check stays on, since it runs their fallbacks.
Names run_every_choice(detail::Hooks hooks) {
    Names names;
    for (const Path path : {Path::portable, Path::onesweep}) {
        VariantLog log;
        hooks.observer = &log;
        Options options;
        options.path = path;
        Result<Sorter> sorter = detail::create_sorter(simulated_context().loader(), options, hooks);
        REQUIRE(sorter.message() == std::string());
        support::CaseRunner runner(*sorter);

        std::vector<Choice> choices;
        for (const std::string& kind : kinds_of_sort(path))
            add_choices(detail::platform_of(*sorter), support::case_from(kind), choices);
        std::stable_sort(choices.begin(), choices.end(),
                         [](const Choice& a, const Choice& b) { return a.c.count < b.c.count; });
        std::set<const Algorithm*> ran;
        for (const auto& [c, algorithm] : choices) {
            if (!ran.insert(algorithm).second && c.count > affordable_count) continue;
            const support::Outcome outcome = runner.run(c);
            INFO(to_string(path) << ": " << describe(c) << "\n" << outcome.message);
            CHECK(outcome.passed());
            REQUIRE(log.last.algorithm == algorithm);
            names.insert(algorithm->name());
        }
    }
    return names;
}

Names all_names() {
    Names names;
    for (const Algorithm* algorithm : detail::all_algorithms())
        names.insert(algorithm->name());
    return names;
}

TEST_CASE("Every algorithm sorts with AMD's tuning", "[.amd]") {
    Names expected = all_names();
    // Its persistent workgroups need the number of cores, which only NVIDIA's driver reports.
    expected.erase("hybrid radix sort");
    CHECK(run_every_choice({}) == expected);
}

detail::Hooks as_nvidia() {
    detail::Hooks hooks;
    emulation::pose_as(hooks, detail::Vendor::nvidia, 49'152);
    // NVIDIA has subgroup arithmetic at a width of 32, and radeonsi has only one or the other.
    emulation::emulate_subgroups(hooks, {32});
    return hooks;
}

TEST_CASE("Every algorithm sorts with NVIDIA's tuning", "[.nvidia]") {
    // A tuning that does not fit the device gives way to the default one, which has no hybrid radix sort.
    CHECK(run_every_choice(as_nvidia()) == all_names());
}

TEST_CASE("The chained scan and runs are right with NVIDIA's tuning", "[.nvidia]") {
    VariantLog log;
    detail::Hooks hooks = as_nvidia();
    hooks.observer = &log;
    Result<Sorter> sorter = detail::create_sorter(simulated_context().loader(), {}, hooks);
    REQUIRE(sorter.message() == std::string());
    support::CaseRunner runner(*sorter);
    for (const char* options :
         {"--scan --in-place", "--runs --run-keys --run-length 8", "--runs --run-keys --key u64"}) {
        const support::Outcome outcome = runner.run(support::case_from(options, 50'003));
        INFO(options << "\n" << outcome.message);
        CHECK(outcome.passed());
        CHECK(log.last.is_chained);
    }
}

} // namespace
} // namespace glsort::test
