// Tracing of the hybrid radix sort, and of persistent workgroups for segments. Only NVIDIA's tuning has them,
// so these tests turn them on.
#include "tool_test.hpp"

#include "common/cases/generators.hpp"
#include "common/emulation/edits.hpp"

using namespace glsort;
using namespace glsort::test;

namespace {

constexpr std::size_t count = 20'000;

tool::SweepOptions with_local_sort(const TemporaryFolder& folder, bool gives_up) {
    support::Words keys = support::generate_keys(KeyType::u32, support::Distribution::uniform, count, 1);
    // Each digit still looks evenly spread, but so many equal keys overfill a bin.
    for (std::size_t i = 0; gives_up && i < 100; ++i)
        keys[i * 199] = 0x80402010;

    tool::SweepOptions options;
    options.cases.given["--keys-file"] =
        folder.write("keys.bin", {reinterpret_cast<const char*>(keys.data()), 4 * count});
    options.cases.given["--values"] = "4";
    options.device.path = "onesweep";
    options.device.hooks.single_dispatch = false;
    emulation::edit_device(options.device.hooks, [](detail::Device& device) { device.cores = 2; });
    emulation::edit_tuning(options.device.hooks, [](detail::Tuning& tuning) {
        tuning.passes.small_limit = 0;
        tuning.passes.tile = tuning.onesweep.local_sort = {256, 8};
        tuning.onesweep.persistent_scatters = tuning.onesweep.persistent_local_sorts = 1;
    });
    return options;
}

} // namespace

TEST_CASE("the passes of long segments in one dispatch match their model", "[trace]") {
    tool::SweepOptions options;
    options.cases.given["--segments"] = "mixed";
    options.cases.given["--outputs"] = "all";
    options.cases.given["--values"] = "4";
    options.cases.given["--bits"] = "0:24";
    options.cases.sizes = "70001";
    options.device.path = "portable";
    options.check_stages = true;
    emulation::edit_device(options.device.hooks, [](detail::Device& device) { device.cores = 2; });
    emulation::edit_tuning(options.device.hooks,
                           [](detail::Tuning& tuning) { tuning.segments.persistent_groups = 1; });
    const ToolRun run = sweep(options);
    CAPTURE(run.out);
    CHECK(run.exit_code == 0);

    tool::SweepOptions without_long_segments = options;
    without_long_segments.cases.given = {{"--segments", "8"}};
    CHECK(sweep(without_long_segments).exit_code == 0);

    options.cases.given["--outputs"] = "none";
    emulation::replace(options.device.hooks, "segments/sort_long.comp", "phase < 2u * p_end_pass",
                       "phase < 2u");
    options.device.hooks.self_check = false;
    CHECK_THAT(sweep(options).out, contains("long segments: first wrong element"));
}

TEST_CASE("the top scatters and the local sort match their models, and damage to each is placed", "[trace]") {
    const bool gives_up = GENERATE(false, true);
    const TemporaryFolder folder;
    tool::SweepOptions options = with_local_sort(folder, gives_up);
    options.check_stages = true;
    const ToolRun right = sweep(options);
    CAPTURE(gives_up, right.out);
    CHECK(right.exit_code == 0);

    const std::vector<std::pair<std::string, std::string>> places{
        {"top-scatter:0", "pass 2 (bits 16-23), top scatter"},
        {"top-scatter:1", "pass 3 (bits 24-31), top scatter"},
        {"finish", gives_up ? "abandoned finish" : "finish"}};
    for (const auto& [fault, place] : places) {
        options.device.inject = fault;
        const ToolRun run = sweep(options);
        CHECK(run.exit_code == 1);
        CHECK_THAT(run.out, contains("n=20000: " + place + ": first wrong element"));
    }
}

TEST_CASE("the local sort and the passes after it leave the source of separate outputs alone", "[trace]") {
    const TemporaryFolder folder;
    tool::SweepOptions options = with_local_sort(folder, GENERATE(false, true));
    options.cases.given["--outputs"] = "both";
    if (GENERATE(false, true)) options.cases.given["--indices"] = "";
    options.check_stages = true;
    const ToolRun run = sweep(options);
    CAPTURE(run.out);
    CHECK(run.exit_code == 0);
}
