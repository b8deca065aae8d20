// Files and lines that the tool writes. limits.sh has the cases that need a process of their own.
#include "tool_test.hpp"

#include "common/io/files.hpp"
#include "report/junit.hpp"

#include <pugixml.hpp>

using namespace glsort;
using namespace glsort::test;
namespace fs = std::filesystem;

#ifndef _WIN32
TEST_CASE("a replaced file keeps its link and its permissions, and leaves nothing beside it", "[output]") {
    const TemporaryFolder folder;
    const std::string file = folder.write("file", "the old text");
    fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write);
    fs::create_symlink("file", folder.path("link"));
    tool::check_writable(folder.path("link"));
    tool::check_writable(folder.path("new"));
    CHECK(tool::read_file(file) == "the old text");
    tool::write_file(folder.path("link"), "new");
    CHECK(tool::read_file(file) == "new");
    CHECK(fs::is_symlink(folder.path("link")));
    CHECK(fs::status(file).permissions() == (fs::perms::owner_read | fs::perms::owner_write));
    CHECK(std::distance(fs::directory_iterator(folder.path("")), {}) == 2);

    fs::create_symlink("loop", folder.path("loop"));
    CHECK_THAT(input_error_of([&] { tool::write_file(folder.path("loop"), ""); }),
               contains("cannot be written"));
}

TEST_CASE("control characters of a file's name are shown as text", "[output]") {
    const TemporaryFolder folder;
    const ToolRun read = run_tool("--path portable --keys-file", {folder.write("a\x1b[2J.txt", "1\n")});
    CHECK_THAT(read.out, contains("a\\x1b[2J.txt") && !contains("\x1b"));
    for (const char* words : {"--keys-file", "--depth --positions-file", "compare", "sweep"})
        CHECK_THAT(run_tool(words, {"b\x1b[2J"}).err, contains("b\\x1b[2J") && !contains("\x1b"));
}
#endif

#ifdef __linux__
TEST_CASE("a report that cannot be written stops no other, and a wrong sort outranks it", "[output]") {
    const TemporaryFolder folder;
    const std::string words = "--sizes 10000 --path portable --json /dev/full --junit";
    const ToolRun wrong = run_tool(words, {folder.path("wrong.xml"), "--inject", "scatter:0"});
    CHECK(wrong.exit_code == 1);
    CHECK_THAT(wrong.err, contains("/dev/full: cannot be written: No space"));
    CHECK_THAT(tool::read_file(folder.path("wrong.xml")), contains("<failure"));
    CHECK(run_tool(words, {folder.path("right.xml")}).exit_code == 2);
    CHECK_THAT(tool::read_file(folder.path("right.xml")), contains("failures=\"0\""));
}
#endif

TEST_CASE("JUnit gives each reason to Jenkins and to GitLab", "[output]") {
    using support::Verdict;
    const std::string text = tool::to_junit(
        "sweep",
        {{"device", {{"a", Verdict::skipped, "no <room>"}, {"b", Verdict::failed, "wrong", "again"}}}});
    pugi::xml_document document;
    REQUIRE(document.load_string(text.c_str()));
    const auto at = [&](const char* path) { return pugi::xpath_query(path).evaluate_string(document); };
    CHECK(at("count(/testsuites/@skipped)") == "0");
    CHECK(at("/testsuites/@tests") == "2");
    CHECK(at("//testsuite/@skipped") == "1");
    CHECK(at("//skipped/@message") == "no <room>");
    CHECK(at("//skipped") == "no <room>");
    CHECK(at("//failure/@message") == "wrong");
    CHECK(at("//failure") == "wrong\nagain");
}

TEST_CASE("a sweep's page says a failure once, with its command", "[output]") {
    const TemporaryFolder folder;
    REQUIRE(
        run_tool("--sizes 10000 --path portable --inject scatter:3 --html", {folder.path("h")}).exit_code ==
        1);
    const std::string page = tool::read_file(folder.path("h"));
    CHECK(occurrences(page, "first wrong") == 1);
    CHECK(occurrences(page, "<code>") == 1);
}

TEST_CASE("the grid's result is right where later passes undo a fault", "[output]") {
    const TemporaryFolder folder;
    const std::string trace = folder.path("t");
    const ToolRun run =
        run_tool("record --sizes 1000 --values 4 --path portable --inject unstable-rank:2 -o", {trace});
    REQUIRE_THAT(run.out, contains("the result is right, but a stage"));
    CHECK(run_tool("compare", {trace, trace, "--json", folder.path("j")}).exit_code == 1);
    CHECK_THAT(tool::read_file(folder.path("j")),
               contains(R"("result": "agree")") && contains(R"("pass 2": "SCATTER")"));
}
