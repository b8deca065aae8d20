// Tracing of the sample sort, and of the other algorithms that run a key loader.
#include "tool_test.hpp"

using namespace glsort::test;

namespace {

// Between them, positions are kept in each way.
const std::vector<std::string> kinds{"--dist few-distinct",
                                     "--key f32 --indices --descending --gpu-count",
                                     "--key u64 --values 4 --bits 3:45",
                                     "--indices --bits 5:27 --gpu-count",
                                     "--bits 2:29",
                                     "--values 4 --bits 7:15 --gpu-count",
                                     "--depth --camera 1 --cull frustum --index-list --key-bits 20"};

} // namespace

TEST_CASE("every stage of the sample sort matches its model", "[trace]") {
    for (const std::string& kind : kinds) {
        // Depth order of the least size takes one dispatch, and the greatest ranks its samples in two rounds.
        const ToolRun run = run_tool("--path portable --check-stages --sizes 1500,20011,300007 " + kind);
        CAPTURE(kind, run.out);
        CHECK(run.exit_code == 0);
    }
}

TEST_CASE("a histogram that writes the keys matches its model, and so do the passes after it", "[trace]") {
    for (const std::string kind : {"--depth --camera 1 --cull frustum --key-bits 16",
                                   "--depth --camera 1 --cull frustum --key-bits 12 --index-list --gpu-count",
                                   "--bits 0:24 --dist low-16-bits"}) {
        const ToolRun run = run_tool("--path onesweep --check-stages --sizes 140009 " + kind);
        CAPTURE(kind, run.out);
        CHECK(run.exit_code == 0);
    }
}

TEST_CASE("damage to a stage of the sample sort is placed", "[trace]") {
    for (const std::string& kind : kinds) {
        for (const std::string stage : {"splitters", "group", "buckets"}) {
            const ToolRun run =
                run_tool("--path portable --check-stages --sizes 20011 --inject " + stage + " " + kind);
            CAPTURE(kind, run.out);
            CHECK(run.exit_code == 1);
            CHECK_THAT(run.out,
                       contains((stage == "splitters" ? "sample" : stage) + ": first wrong element"));
        }
    }
}
