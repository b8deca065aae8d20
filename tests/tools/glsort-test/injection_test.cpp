// Every fault of --inject is caught, and placed at its stage and pass.
#include "tool_test.hpp"

using namespace glsort::test;

namespace {

void check_placed(const std::string& fault, const std::string& options, const std::string& place) {
    CAPTURE(fault, options);
    const ToolRun run = run_tool("--sizes 10000 --inject " + fault + " " + options);
    CAPTURE(run.out, run.err);
    CHECK(run.exit_code == 1);
    CHECK_THAT(run.out,
               contains("n=10000: " + place + ": first wrong element") && contains("--inject " + fault));
}

std::string pass_name(int pass) {
    return "pass " + std::to_string(pass) + " (bits " + std::to_string(8 * pass) + "-" +
           std::to_string(8 * pass + 7) + "), ";
}

} // namespace

TEST_CASE("a damaged histogram, scan or scatter is placed on every path and pass", "[trace]") {
    for (const std::string path : {"portable", "subgroup", "onesweep"}) {
        for (const std::string stage : {"histogram", "scan", "scatter"}) {
            for (int pass = 0; pass < 4; ++pass)
                check_placed(stage + ":" + std::to_string(pass), "--values 4 --path " + path,
                             pass_name(pass) + stage);
        }
    }
}

TEST_CASE("the classic faults are placed at their pass", "[trace]") {
    check_placed("unstable-rank:2", "--path portable", pass_name(2) + "scatter");
    check_placed("dropped-barrier:1", "--path subgroup", pass_name(1) + "scatter");
    check_placed("lane-mask:3", "--path onesweep", pass_name(3) + "scatter");
    // These keys differ in their top bits, so the later passes put the result right.
    check_placed("unstable-rank:0", "--values 4 --path onesweep", pass_name(0) + "scatter");
}

TEST_CASE("the stages of the other algorithms are placed too", "[trace]") {
    check_placed("tile-sort", "--records ivec2", "tile sort");
    check_placed("merge:1", "--records ivec2", "pass 1, merge");
    check_placed("gather", "--values 16", "gather");
    check_placed("rank", "--outputs keys --limit 100", "rank");
    check_placed("write-keys", "--key f16 --descending", "write keys");
    check_placed("scatter-positions:0", "--key i16 --indices --path onesweep", "pass 0, scatter positions");
    check_placed("prefix-sums", "--scan", "prefix sums");
    check_placed("depth-keys", "--depth --camera 1 --cull sides", "depth keys");
    check_placed("short-segments", "--values 4 --segments 30", "short segments");
    check_placed("medium-segments", "--values 4 --segments 300", "medium segments");
    check_placed("scan:1", "--values 4 --segments 9000", pass_name(1) + "scan");
    check_placed("scatter:2", "--values 4 --dist low-16-bits --path onesweep", pass_name(2) + "skip");
    CHECK_THAT(run_tool("--sizes 100 --values 4 --inject tile-sort").out,
               contains("n=100: tile sort: first wrong element 50 of keys"));
}

TEST_CASE("a fault that no sort meets is an error, not a pass", "[trace]") {
    const ToolRun run = run_tool("--sizes 1000 --values 4 --inject scatter:4");
    CHECK(run.exit_code == 2);
    CHECK_THAT(run.err, contains("none of these sorts has that stage"));
}
