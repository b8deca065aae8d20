// The forms of onesweep whose histogram also writes the keys.
#include "emulation_test.hpp"

namespace glsort::test {
namespace {

using support::case_from;

/// With the other algorithms out of the way, a few tiles reach these forms.
Hooks at_any_count(Hooks hooks) {
    emulation::edit_tuning(hooks, [](detail::Tuning& tuning) {
        tuning.sample_sort.tiers = {};
        tuning.multiway_merge.limit = 0;
    });
    // Onesweep's other forms, and with them every sort of keys that other kernels wrote, now fail.
    emulation::replace(hooks, "onesweep/histogram.comp", "count_keys(first - p_source_first, size);", "");
    return hooks;
}

void check_depths(EmulatedSorter& sorter) {
    // Camera 1 stands inside the scene, so it culls a part of every tile.
    for (const char* options :
         {"--key-bits 16", "--key-bits 5 --front-to-back --offset 4", "--key-bits 12 --index-list",
          "--key-bits 24", "--front-to-back --exact-buffers", "--key-bits 16 --limit 3001"})
        sorter.check(case_from(std::string("--depth --camera 1 --cull frustum ") + options, 20'011),
                     Shortcuts::on);
}

} // namespace

TEST_CASE_METHOD(GpuTest, "onesweep runs the key loader within bounds, under hostile orders", "[matrix]") {
    Hooks hooks = at_any_count({});
    emulation::permute_invocations(hooks, Permutation::reversed);
    emulation::permute_groups(hooks, Permutation::reversed);
    emulation::withhold_statuses(hooks);
    emulation::BoundsCheck bounds(hooks);
    EmulatedSorter sorter(Path::onesweep, hooks, &bounds);
    check_depths(sorter);
    for (const char* options : {"--key-bits 16", "--key-bits 24"}) {
        sorter.check(case_from(std::string("--depth --camera 0 ") + options, 8'192), Shortcuts::on);
        Case c = case_from(std::string("--depth --camera 1 --cull frustum ") + options);
        c.cap = 40'000;
        for (const std::uint64_t live : {0U, 1U, 2'048U, 17'001U, 40'000U}) {
            c.count = live;
            sorter.check(c, Shortcuts::on);
        }
    }
}

TEST_CASE_METHOD(GpuTest, "an odd number of passes ends in the target, whichever the GPU leaves out",
                 "[matrix]") {
    Hooks hooks = at_any_count({});
    emulation::permute_groups(hooks, Permutation::odd_first);
    emulation::BoundsCheck bounds(hooks);
    EmulatedSorter sorter(Path::onesweep, hooks, &bounds);
    for (const char* options : {"--indices --bits 0:21", "--bits 8:32 --descending --gpu-count --offset 4",
                                "--key u64 --indices --bits 3:40"}) {
        for (const char* keys : {"uniform", "low-16-bits", "all-equal", "extremes"})
            sorter.check(case_from(std::string(options) + " --dist " + keys, 20'011), Shortcuts::on);
    }
}

TEST_CASE_METHOD(GpuTest, "a tile with dropped keys is ranked again after a miss", "[simulated]") {
    Hooks hooks = at_any_count({});
    emulation::pose_as(hooks, detail::Vendor::nvidia, 49'152);
    emulation::emulate_subgroups(hooks, {32, Permutation::none});
    emulation::serve_atomics(hooks, Permutation::reversed);
    emulation::edit_tuning(hooks, [](detail::Tuning& tuning) { tuning.passes.small_limit = 0; });
    EmulatedSorter sorter(Path::onesweep, hooks);
    for (const char* options : {"--key-bits 16", "--key-bits 12 --index-list"})
        sorter.check(case_from(std::string("--depth --camera 1 --cull frustum ") + options, 25'013),
                     Shortcuts::on);
}

} // namespace glsort::test
