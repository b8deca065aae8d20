// A path that a driver rejects or gets wrong: `automatic` steps down and says why. stand_ins.cpp breaks
// single algorithms.
#include "sort_test.hpp"

namespace glsort::test {
namespace {

using Edit = void (*)(std::string& text);

void break_syntax(std::string& text) {
    text += "\n#error sabotaged\n";
}

void break_lane_masks(std::string& text) {
    text += "\n#define subgroup_lanes_below() uvec2(0u)\n";
}

struct Sabotage {
    Edit edit;
    StatusCode code;
    /// A part of the reason.
    const char* reason;
};

constexpr std::array sabotages{
    Sabotage{break_syntax, StatusCode::compile_failed, "sabotaged"},
    Sabotage{break_lane_masks, StatusCode::self_check_failed, "self-check"},
};

class StepDownTest : public GpuTest {
protected:
    Result<Sorter> create(Path path, const char* file, Edit edit) {
        const Options options = options_for(path, warnings);
        detail::Hooks hooks;
        hooks.edit_device = [width = subgroup_width](detail::Device& device) {
            device.subgroup_width = width;
        };

        hooks.edit_shader = [=](std::string_view name, std::string& text) {
            if (name == file) edit(text);
        };
        return detail::create_sorter(shared_context().loader(), options, hooks);
    }

    static bool has_fast_paths() {
        if (offered_paths().size() == 1) report_skip("this device has no fast path to break");
        return offered_paths().size() > 1;
    }

    std::uint32_t subgroup_width = shared_sorter({Path::automatic}).info().subgroup_width;
    std::string warnings;
};

} // namespace

TEST_CASE_METHOD(StepDownTest, "automatic steps down from a broken path, and says why", "[fast-paths]") {
    if (!has_fast_paths()) return;
    const Sabotage sabotage = GENERATE(from_range(sabotages));
    CAPTURE(sabotage.reason);
    Sorter sorter = value_of(create(Path::automatic, "include/subgroup.glsl", sabotage.edit));
    REQUIRE(sorter.info().path == Path::onesweep);

    // The scratch is sized before the step down, and has to do for the path after it.
    CaseRunner runner(sorter);
    check_case(runner, pairs_case(100));
    check_case(runner, pairs_case(needs_passes));
    const Info& info = sorter.info();
    CHECK(info.path == Path::portable);
    CHECK_THAT(info.step_down_reason, contains("onesweep") && contains(sabotage.reason));
    CHECK_THAT(warnings, contains(sabotage.reason));
    for (const PathSupport& support : info.paths) {
        CHECK(support.available == (support.path == Path::portable));
        CHECK(support.available == support.reason.empty());
    }
}

TEST_CASE_METHOD(StepDownTest,
                 "under test, a named path that is broken is an error, every time, and writes nothing",
                 "[fast-paths]") {
    if (!has_fast_paths()) return;
    const Sabotage sabotage = GENERATE(from_range(sabotages));
    const Path path = Path::onesweep;
    CAPTURE(sabotage.reason);
    Sorter sorter = value_of(create(path, "include/subgroup.glsl", sabotage.edit));
    const Buffer keys(falling(100));
    for (int attempt = 0; attempt < 2; ++attempt) {
        const Status status = sorter.sort(keys_in(keys));
        CHECK(status.code() == sabotage.code);
        CHECK_THAT(status.message(), contains(to_string(path)) && contains(sabotage.reason));
        CHECK_SAME(keys.download(), falling(100));
    }
}

TEST_CASE_METHOD(StepDownTest, "the self-check covers small arrays and each kind of segment",
                 "[fast-paths]") {
    if (!has_fast_paths()) return;
    Sorter sorter = value_of(create(Path::automatic, "include/subgroup.glsl", break_lane_masks));
    Case c = pairs_case(100);
    SECTION("a small array") {}
    SECTION("a few tiles") {
        c.count = 10'000;
    }
    SECTION("segments") {
        c.count = 20'000;
        c.segments.layout = support::SegmentLayout::mixed;
    }
    CaseRunner runner(sorter);
    check_case(runner, c);
    CHECK(sorter.info().path == Path::portable);
}

TEST_CASE_METHOD(StepDownTest, "a subgroup probe that does not compile leaves the portable path",
                 "[fast-paths]") {
    if (!has_fast_paths()) return;
    subgroup_width = 0;
    Sorter sorter = value_of(create(Path::automatic, "engine/probe.comp", break_syntax));
    CHECK(sorter.info().path == Path::portable);
    CHECK_THAT(sorter.info().paths[1].reason, contains("sabotaged"));
    CHECK_SAME(sort_pairs(sorter, falling(100)).values, falling(100));
}

TEST_CASE_METHOD(StepDownTest, "when no path compiles, the driver's log comes back") {
    Sorter sorter = value_of(create(Path::automatic, "include/key.glsl", break_syntax));
    const Buffer keys(falling(100));
    const Status status = sorter.sort(keys_in(keys));
    CHECK(status.code() == StatusCode::compile_failed);
    CHECK_THAT(status.message(), contains("sabotaged"));
    CHECK_SAME(keys.download(), falling(100));
}

TEST_CASE_METHOD(GpuTest, "a named fast path on a device without subgroups is refused", "[core]") {
    Options options;
    options.path = GENERATE(Path::subgroup, Path::onesweep);
    detail::Hooks hooks;
    hooks.edit_device = [](detail::Device& device) { device.subgroup_api = detail::SubgroupApi::none; };
    const Result<Sorter> sorter = detail::create_sorter(shared_context().loader(), options, hooks);
    CHECK(sorter.code() == StatusCode::unsupported);
    CHECK_THAT(sorter.message(), contains(to_string(options.path)) && contains("KHR_shader_subgroup"));
}

} // namespace glsort::test
