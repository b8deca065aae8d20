// The command: what the program sees of it, its exit statuses and its reports.
#include "tools/watch/watch_test.hpp"

#include "common/io/files.hpp"

#include <nlohmann/json.hpp>

namespace glsort::test {
namespace {

/// Sends what the command prints into a file.
Command into(const std::string& file, Command command) {
    command.insert(command.begin(), {"sh", "-c", R"(exec "$@" >"$0")", file});
    return command;
}

TEST_CASE("The program's results stay as they were") {
    const TemporaryFolder folder;
    const std::string source = shader(R"(layout(std430, binding = 1) buffer Range { uint range[]; };
        layout(binding = 0, offset = 4) uniform atomic_uint counter;
        void main() {
            result += 1u;
            atomicAdd(range[own], 2u);
            atomicCounterIncrement(counter);
        })");
    check_clean(watch(into(folder.path("sums"), scene("shader", {source})), {"-o", folder.path("run")}));
    // The words 0 to 1023 sum to 523,776, and there are 384 invocations.
    CHECK(tool::read_file(folder.path("sums")) == "524160 524544 2016 384 ");
}

TEST_CASE("What cannot be checked runs unchanged, and is listed") {
    const TemporaryFolder folder;
    const std::string sums = folder.path("sums");
    const auto check_unchecked = [&](const Command& command, const std::string& reason) {
        const ToolRun run = watch(into(sums, command));
        CHECK_THAT(run.out, contains("Unchecked: scene, in 1 dispatch: " + reason));
        CHECK_THAT(run.out, contains("UNCHECKED: 0 findings, 0 of 1 dispatch checked"));
        CHECK(run.exit_code == 2);
        CHECK_THAT(tool::read_file(sums), contains("524160 523776 2016 0 "));
    };
    const std::string plain = shader("void main() { result += 1u; }");
    check_unchecked(scene("binary", {plain}), "it was loaded as a binary");
    check_unchecked(
        scene("shader", {shader("subroutine uint Step();\nsubroutine(Step) uint one() { return 1u; }\n"
                                "subroutine uniform Step next;\nvoid main() { result += next(); }")}),
        "shaderc cannot compile it: line 1");
    check_unchecked(scene("counted", {plain}), "a query is counting its invocations");
    CHECK_THAT(tool::read_file(sums), contains(" 384 invocations"));
    CHECK(watch(into(sums, scene("binary", {plain})), {"--fail-on-skip"}).exit_code == 1);
}

TEST_CASE("A run that shows nothing does not pass") {
    const auto check = [](const ToolRun& run, int status, const std::string& text) {
        CHECK_THAT(run.out + run.err, contains(text));
        CHECK(run.exit_code == status);
    };
    check(watch({"true"}), 2, "No compute dispatch was seen");
    check(watch({"sh", "-c", R"("$0" 1; exit 5)", built("glsort-faulty-sort")}), 1,
          "The program exited with 5.\nPROGRAM FAILED");
    check(watch({"sh", "-c", "kill -TERM $$"}), 1, "The program was ended by signal 15");
    check(watch({built("no-such-program")}), 2, "cannot be started");
    check(run_tool("watch"), 2, "watch needs a program");
}

TEST_CASE("No file is lost to a run that records nothing") {
    const TemporaryFolder folder;
    const std::string old = folder.write("old", "precious");
    CHECK(watch({"true"}, {"-o", old}).exit_code == 2);
    CHECK(watch({"cat", old}, {"--json", old}).exit_code == 2);
    CHECK(tool::read_file(old) == "precious");
}

TEST_CASE("Several processes give one report, with each place once") {
    const ToolRun run =
        watch({"sh", "-c", R"("$0" 10 past-the-range; "$0" 20 past-the-range)", built("glsort-faulty-sort")});
    check_faulty(run, 1, {"`keys[10]`", "48 of 48 dispatches checked"});
}

TEST_CASE("The reports hold the findings") {
    const TemporaryFolder folder;
    CHECK(watch(faulty_sort("1000", "lockstep-4"),
                {"--json", folder.path("json"), "--junit", folder.path("xml")})
              .exit_code == 1);
    const auto json = nlohmann::json::parse(tool::read_file(folder.path("json")));
    CHECK(json.at("format_version") == 1);
    CHECK(json.at("verdict") == "FAULTY");
    CHECK(json.at("programs").size() == 3);
    REQUIRE(json.at("findings").size() == 1);
    const auto& finding = json["findings"][0];
    CHECK(finding.at("kind") == "race");
    CHECK(finding.at("dispatch") == 2);
    CHECK(finding.at("within_subgroup") == true);
    CHECK(finding.at("lines").at(1).at("line") == 29);

    const std::string xml = tool::read_file(folder.path("xml"));
    CHECK_THAT(xml, contains(R"(tests="4" failures="1")"));
    CHECK_THAT(xml, contains(R"(name="scan: race, line 27, line 29")"));
}

} // namespace
} // namespace glsort::test
