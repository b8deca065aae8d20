// `compare` and its reports, on invented traces.
#include "invented_traces.hpp"
#include "tool_test.hpp"

#include "common/io/files.hpp"
#include "common/io/text.hpp"
#include "trace/trace_file.hpp"

using namespace glsort;
using namespace glsort::test;
using tool::DeviceTrace;

namespace {

ToolRun run_compare(const tool::Traces& sides, const std::vector<std::string>& options = {}) {
    const TemporaryFolder folder;
    std::vector<std::string> arguments = options;
    for (const DeviceTrace& side : sides)
        arguments.push_back(folder.write(std::to_string(arguments.size()), tool::encode_traces({side})));
    return run_tool("compare", arguments);
}

DeviceTrace wrong_in_pass_1(const std::string& renderer) {
    DeviceTrace device = invented_trace(renderer);
    for (const std::size_t stage : {5U, 6U}) {
        stages_of(device)[stage].arrays[0].values[2] = 99;
        stages_of(device)[stage].fault = "first wrong element 600";
    }
    return device;
}

} // namespace

TEST_CASE("equal traces agree", "[compare]") {
    const ToolRun run = run_compare({invented_trace("red"), invented_trace("green")}, {"--fail-on-skip"});
    CHECK(run.exit_code == 0);
    CHECK_THAT(run.out,
               contains("count  pass 0  pass 1  result") && contains("1000   agree   agree   agree"));
    CHECK_THAT(run.out, contains("\nAGREE: 1 agree, 0 wrong, 0 not compared"));
    CHECK(run_compare({invented_trace("alone")}).exit_code == 2);
}

TEST_CASE("the first stage that differs is named, with the side that is wrong", "[compare]") {
    const ToolRun run =
        run_compare({invented_trace("red"), wrong_in_pass_1("green"), invented_trace("blue")});
    CHECK(run.exit_code == 1);
    CHECK_THAT(run.out, contains("1000   agree  SCATTER   WRONG") && contains("\nDIFFER: 0 agree, 1 wrong"));
    CHECK_THAT(run.out,
               contains("n=1000: pass 1 (bits 8-15), scatter: first wrong element 600; pass 0 agrees; "
                        "trace B (green, path automatic) is the wrong one\n"));
}

TEST_CASE("traces that are wrong alike do not agree", "[compare]") {
    const ToolRun run = run_compare({wrong_in_pass_1("red"), wrong_in_pass_1("green")});
    CHECK(run.exit_code == 1);
    CHECK_THAT(run.out, contains("A (red, path automatic) and B (green, path automatic) are wrong"));
}

TEST_CASE("a difference counts even if neither side noted a fault", "[compare]") {
    DeviceTrace other = invented_trace("green");
    stages_of(other)[5].arrays[0].values[3] = 99;
    ToolRun run = run_compare({invented_trace("red"), other});
    CHECK(run.exit_code == 1);
    CHECK_THAT(run.out, contains("scatter: keys first differ in elements 768 to 999"));

    stages_of(other)[1].arrays[0].values[1] = 401;
    run = run_compare({invented_trace("red"), other});
    CHECK_THAT(run.out, contains("pass 0 (bits 0-7), scan: element 1 of offsets is 400 in one and 401"));
}

TEST_CASE("what only one side ran is shown as that", "[compare]") {
    DeviceTrace other = invented_trace("green");
    stages_of(other).erase(stages_of(other).begin(), stages_of(other).begin() + 3);
    stages_of(other)[2].id.tile_size = 512;
    const tool::Traces sides{invented_trace("red", {1000, 2000}), other};
    const ToolRun run = run_compare(sides);
    CHECK(run.exit_code == 0);
    CHECK_THAT(run.out, contains("1000  A only  unlike   agree") && contains("2000  A only  A only  A only"));
    CHECK_THAT(run.out,
               contains("1 agree (1 of them only in the stages that every side ran), 0 wrong, 1 not"));
    CHECK(run_compare(sides, {"--fail-on-skip"}).exit_code == 1);
}

TEST_CASE("a broken path fails a comparison", "[compare]") {
    DeviceTrace other = invented_trace("green");
    other.path_problems = {{"onesweep", true, "no compile"}};
    CHECK(run_compare({invented_trace("red"), other}).exit_code == 1);
}

TEST_CASE("different inputs, or nothing in common, never agree", "[compare]") {
    tool::Traces others(5, invented_trace("green"));
    others[0].cases[0].input_digest = 78;
    others[1].cases[0].count = 2000;
    others[2].cases[0].options = "--seed 2";
    others[3].cases[0].runs[0] = {"automatic", "", "no memory", 0, {}};
    others[4].cases.clear();
    for (const DeviceTrace& other : others) {
        const ToolRun run = run_compare({invented_trace("red"), invented_trace("blue"), other});
        CHECK(run.exit_code == 2);
        CHECK_THAT(run.out, contains("NOT COMPARABLE: traces A and C") && !contains("AGREE"));
    }
    CHECK(run_compare(
              {invented_trace("red", {1, 2}), invented_trace("blue", {1}), invented_trace("green", {2})})
              .exit_code == 2);
}

TEST_CASE("driver strings stay text in every report", "[compare]") {
    const TemporaryFolder folder;
    const ToolRun run =
        run_compare({invented_trace("red"), wrong_in_pass_1("<script>\"&']]>\x1b[2J\xff")},
                    {"--html", folder.path("h"), "--junit", folder.path("x"), "--json", folder.path("j")});
    CHECK(run.exit_code == 1);
    CHECK_THAT(run.out, !contains("\x1b"));
    for (const char* file : {"h", "x"}) {
        CHECK_THAT(tool::read_file(folder.path(file)),
                   contains("&lt;script&gt;\"&amp;']]&gt;\\x1b[2J\xEF\xBF\xBD") && !contains("<script"));
    }
    CHECK_THAT(tool::read_file(folder.path("h")), contains("<h2>Failures") && contains("<polyline") &&
                                                      contains("<td class=\"first\">SCATTER") &&
                                                      !contains("src="));
    CHECK_THAT(tool::read_file(folder.path("x")),
               contains(R"(tests="1" failures="1")") &&
                   contains("<failure message=\"pass 1 (bits 8-15), scatter"));
    CHECK_THAT(tool::read_file(folder.path("j")),
               contains(R"("pass 1": "SCATTER")") && contains(R"(<script>\"&)"));
    CHECK(printable("\x01\xC3\xA9\xC3\xEF\xBF\xBF\xC2\x9B\xE2\x80") ==
          "\\x01\xC3\xA9\xEF\xBF\xBD\xEF\xBF\xBD\\x9b\xEF\xBF\xBD");
}

TEST_CASE("a report never replaces a trace", "[compare]") {
    const TemporaryFolder folder;
    const std::string bytes = tool::encode_traces({invented_trace("red")});
    const std::string file = folder.write("a.trace", bytes);
    CHECK(run_tool("compare", {file, file, "--html", file}).exit_code == 2);
    CHECK(run_tool("record", {"--against", file, "-o", file}).exit_code == 2);
    CHECK(tool::read_file(file) == bytes);
}

TEST_CASE("the page has one chart for all devices, and says each failure once", "[compare]") {
    const TemporaryFolder folder;
    DeviceTrace other_build = invented_trace("blue", {1000, 2000});
    other_build.cases[1].runs[0].stages[5].arrays[0].values[3] = 99;
    run_compare({invented_trace("red", {1000, 2000}), wrong_in_pass_1("green"), other_build},
                {"--html", folder.path("h")});
    const std::string page = tool::read_file(folder.path("h"));
    CHECK(occurrences(page, "<svg") == 1);
    CHECK(occurrences(page, "<polyline") == 2);
    CHECK(occurrences(page, "first wrong element 600") == 1);
    CHECK(occurrences(page, "the builds disagree") == 1);
    CHECK_THAT(page, contains("<b>B: --bits 0:16</b>") && contains(">C: blue, automatic</span>"));
}
