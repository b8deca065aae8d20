// The chained scan takes one dispatch, in which each tile waits for the sums of the tiles before it.
// `find_runs` scans its flags in the same way.
#include "emulation_test.hpp"

namespace glsort::test {
namespace {

constexpr std::uint32_t chained_tile = 1024;

Hooks chained(Permutation groups) {
    Hooks hooks;
    emulation::emulate_subgroups(hooks, {32, Permutation::reversed});
    emulation::permute_groups(hooks, groups);
    emulation::edit_device(hooks, [](detail::Device& device) { device.max_groups = 7; });
    emulation::edit_tuning(hooks, [](detail::Tuning& tuning) {
        tuning.scan.chained_tile = {128, chained_tile / 128};
    });
    return hooks;
}

Case scan_of(std::uint64_t words, bool in_place) {
    return support::case_from(in_place ? "--scan --in-place" : "--scan", words);
}

} // namespace

TEST_CASE_METHOD(GpuTest, "a chained scan is right in any order of groups, and across dispatches",
                 "[matrix]") {
    Hooks hooks = chained(GENERATE(Permutation::none, Permutation::reversed));
    emulation::BoundsCheck bounds(hooks);
    EmulatedSorter sorter(Path::onesweep, hooks, &bounds);
    for (const bool in_place : {false, true}) {
        for (const std::uint32_t words : {0U, 1U, chained_tile, 7 * chained_tile, 17 * chained_tile + 3}) {
            Case c = scan_of(words, in_place);
            sorter.check(c);
            c.offset = 4;
            c.cap = 20 * chained_tile;
            sorter.check(c);
        }
    }
}

TEST_CASE_METHOD(GpuTest, "chained runs are right in any order of groups, and across dispatches",
                 "[matrix]") {
    Hooks hooks = chained(GENERATE(Permutation::none, Permutation::reversed));
    emulation::BoundsCheck bounds(hooks);
    EmulatedSorter sorter(Path::onesweep, hooks, &bounds);
    for (const char* options :
         {"--runs --run-keys --run-length 3", "--runs --run-length 3000",
          "--runs --key i64 --bits 20:45 --run-keys", "--runs --key u8 --run-keys",
          "--runs --key f32 --bits 3:17 --run-length 3", "--runs --key i32x2 --bits 20:45 --run-length 3"}) {
        for (const std::uint32_t keys : {0U, 1U, chained_tile, 7 * chained_tile, 17 * chained_tile + 3}) {
            Case c = support::case_from(options, keys);
            sorter.check(c);
            c.offset = 4;
            c.cap = 20 * chained_tile;
            sorter.check(c);
        }
    }
}

TEST_CASE_METHOD(GpuTest, "in reverse order, a chained scan adds the missing tiles up itself", "[matrix]") {
    Hooks hooks = chained(Permutation::reversed);
    emulation::replace(hooks, "scan/tile_sums.glsl", "sum += term_at(at);", "sum += 1u;");
    const char* options = GENERATE("--scan", "--runs --run-length 3");
    EmulatedSorter(Path::onesweep, hooks).check_wrong(support::case_from(options, 7 * chained_tile));
}

TEST_CASE_METHOD(GpuTest, "a chained scan that does not clear its counters is dropped", "[matrix]") {
    Hooks hooks = chained(Permutation::none);
    emulation::replace(hooks, "scan/tile_sums.glsl", "GROUPS_DONE = 0u;", "GROUPS_DONE = 1u;");
    Sorter sorter = make_sorter(Path::automatic, hooks);
    const char* options = GENERATE("--scan", "--runs --run-keys");
    CHECK(support::CaseRunner(sorter).run(support::case_from(options, 3 * chained_tile)).passed());
    CHECK(sorter.info().path == Path::onesweep);
    CHECK_THAT(sorter.info().step_down_reason, contains("in the self-clearing counters"));
}

} // namespace glsort::test
