// What `bench` reports, never how fast.
#include "tool_test.hpp"

#include "bench/bench.hpp"
#include "bench/results.hpp"
#include "common/io/files.hpp"

#include <nlohmann/json.hpp>

#include <sstream>

namespace glsort::test {
namespace {

/// Claims 1 ms for each element.
class SlowPeer final : public tool::Peer {
public:
    [[nodiscard]] std::string name() const override { return "Slow"; }
    void use_device(const std::string& /*renderer*/) override {}
    tool::Samples time(const tool::Frames& frames, std::uint32_t runs) override {
        return tool::Samples(runs, frames.front().spec.count * 1'000'000);
    }
};

/// Overwrites the first key after one sort.
class Spoiler final : public detail::Observer {
public:
    explicit Spoiler(int sort) : sorts_left_(sort) {}
    void after_plan(const detail::Run& run) override {
        if (--sorts_left_ == 0) spoil_first_key(run);
    }

private:
    int sorts_left_;
};

tool::BenchOptions small_bench() {
    tool::BenchOptions options;
    options.cases.sizes = "100,1000";
    options.device.path = "portable";
    options.repeat = "3";
    return options;
}

ToolRun bench(const tool::BenchOptions& options) {
    std::ostringstream text;
    tool::Console console(text, text);
    const tool::ExitCode code = tool::run_bench(options, console);
    return {static_cast<int>(code), text.str(), ""};
}

void check_has_fields_of(const nlohmann::json& sample, const nlohmann::json& report) {
    const nlohmann::json found = report.flatten();
    const nlohmann::json wanted = sample.flatten();
    for (const auto& [place, value] : wanted.items()) {
        CAPTURE(place);
        REQUIRE(found.contains(place));
        CHECK(found[place].type() == value.type());
    }
}

} // namespace

TEST_CASE("bench reports each size beside its peer, in version 1 of its format") {
    const TemporaryFolder folder;
    SlowPeer peer;
    tool::BenchOptions options = small_bench();
    options.peer = &peer;
    options.report.json_file = folder.path("bench.json");
    const ToolRun run = bench(options);
    REQUIRE(run.exit_code == 0);
    CHECK_THAT(run.out, contains("Geometric mean of Slow's time") && contains("tile sort"));

    const auto report = nlohmann::json::parse(tool::read_file(options.report.json_file));
    const nlohmann::json& rows = report["tables"][0]["rows"];
    REQUIRE(rows.size() == 2);
    CHECK(rows[0]["count"] == 100);
    CHECK(rows[1]["peer_ns"]["median"] == 1'000'000'000);
    check_has_fields_of(nlohmann::json::parse(tool::read_file(GLSORT_SAMPLES "/bench-1.json")), report);
}

TEST_CASE("bench times a scene from several cameras, each against its own result") {
    const std::string kind = GENERATE("--depth --cull frustum", "--key f32 --indices",
                                      "--key u64 --values 4 --bits 0:45", "--indices --bits 0:21");
    const ToolRun run =
        run_tool("bench --sizes 1000 --repeat 2 --path portable --scene room,ties --turn 90 " + kind);
    CAPTURE(run.out, run.err);
    CHECK(run.exit_code == 0);
    CHECK_THAT(run.out,
               contains("--scene room --turn 90") && contains("--scene ties") && !contains("--camera 1"));
}

TEST_CASE("a scene's frames differ, and runs go through them there and back") {
    const support::Case c = support::case_from("--depth", 1000);
    for (const tool::Scene& scene : tool::Scene::from({"all", "", "", ""}, {c})) {
        const tool::Frames frames = scene.frames(c);
        CHECK(frames.at(0).arrays.front().expected() != frames.at(1).arrays.front().expected());
    }
    std::vector<std::size_t> turns;
    for (std::size_t run = 0; run < 6; ++run)
        turns.push_back(tool::frame_of_run(run, 3));
    CHECK(turns == std::vector<std::size_t>{0, 1, 2, 1, 0, 1});
}

TEST_CASE("a narrower field of view shows less of a scene") {
    const support::Case c = support::case_from("--depth --cull frustum", 1000);
    const auto visible = [&](const char* fov) {
        const tool::Frames frames = tool::Scene::from({"splats", "", "", "", fov}, {c}).front().frames(c);
        return frames.front().at(support::roles::visible_count).expected().front();
    };
    CHECK(visible("12") > 0);
    CHECK(visible("12") < visible("60") / 2);
}

TEST_CASE("a scene is refused where it has no meaning") {
    CHECK_THAT(run_tool("bench --scene room").err, contains("--scene needs --depth"));
    CHECK_THAT(run_tool("bench --depth --scene cave").err, contains("splats, room, background, ties or all"));
    CHECK_THAT(run_tool("bench --depth --turn 1").err, contains("need --scene"));
    for (const std::string keys : {"--dist all-equal", "--ties 3", "--jitter 2"})
        CHECK_THAT(run_tool("bench --key f32 --scene room " + keys).err,
                   contains("cannot be used with --scene"));
}

TEST_CASE("bench fails on one wrong run among right ones") {
    Spoiler spoiler(4);
    tool::BenchOptions options = small_bench();
    options.device.hooks.observer = &spoiler;
    // Elsewhere that sort is part of the warm-up, whose results are not used.
    options.device.device = "llvmpipe";
    const ToolRun run = bench(options);
    CHECK(run.exit_code == 1);
    CHECK_THAT(run.out, contains("FAILED: keys: first wrong index 0"));
}

TEST_CASE("the mean ratio is geometric, and leaves out rows without a peer") {
    tool::BenchTable table;
    for (const std::uint64_t peer : {200U, 800U, 0U}) {
        table.rows.emplace_back().sort.gpu.median = 100;
        table.rows.back().peer.median = peer;
    }
    CHECK(std::abs(tool::mean_speed_ratio(table) - 4) < 1e-9);
    const tool::Spread spread = tool::spread_of({9, 1, 4});
    CHECK(std::tuple(spread.least, spread.median, spread.greatest) == std::tuple(1U, 4U, 9U));
}

TEST_CASE("bench --tune prints lines for the policies") {
    const ToolRun run = run_tool("bench --tune --records uint --sizes 500 --repeat 1 --path portable");
    CHECK(run.exit_code == 0);
    CHECK_THAT(run.out, contains("merge_sort.tile at 500 elements") && contains("{256, 7}: ") &&
                            contains("The best tuning"));
}

TEST_CASE("bench refuses what it would ignore") {
    CHECK(run_tool("bench --sizes awkward").exit_code == 2);
    CHECK(run_tool("bench --repeat 0").exit_code == 2);
    CHECK(run_tool("bench --tune --json x.json").exit_code == 2);
}

} // namespace glsort::test
