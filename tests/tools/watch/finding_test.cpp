// What a finding says, what is only a warning, and suppressions.
#include "tools/watch/watch_test.hpp"

#include "common/io/files.hpp"

namespace glsort::test {
namespace {

const std::string cells = "shared uint t, s[64];";

TEST_CASE("The accesses of a shader on one line are told apart", "[any-api]") {
    const std::string padding = "uint unused = 0u;" + std::string(300, ' ');
    const std::string start = padding + "t = 0u; barrier(); b[G] = t; ";
    check_faulty(watch_case(cells, start + "if (L == 63u) t += 5u;" + padding.substr(17) + ";"), 1,
                 {"Race in shared memory", "line 1 writes `t` in invocation 63", "scene:1:344 | ...",
                  "scene:1:361 | ...", "if (L == 63u) t += 5u;", "FAULTY: 1 finding, 1 warning"});
    check_warning(watch_case(cells, start + "barrier(); if (L == 63u) t += 5u;"), "scene:1:318 |");
}

TEST_CASE("One fault is one finding with its places", "[any-api]") {
    const auto scan = [](const std::string& barrier) {
        std::string body = "s[L] = b[G]; barrier(); uint x;\n";
        for (const std::string step : {"1u", "2u", "4u", "8u", "16u", "32u"})
            body +=
                "x = L >= " + step + " ? s[L - " + step + "] : 0u;" + barrier + "s[L] += x;" + barrier + "\n";
        return watch_case(cells, body + "o[G] = s[L];");
    };
    check_faulty(
        scan(""), 1,
        {"scene:2:15 |", "scene:3:15 |", "scene:4:15 |", "scene:5:15 |", "scene:6:16 |", "scene:7:16 |",
         "x = L >= 1u ? s[L - 1u] : 0u;s[L] += x;\n               |               ^              ^\n"});
    check_clean(scan("barrier();"));
    check_faulty(watch_case(cells, "s[L] = G; o[G] = s[L ^ 1u]; barrier(); s[L] = L; o[G] += s[L ^ 1u];"), 2,
                 {});
}

TEST_CASE("A finding names the host's function, file and line", "[any-api]") {
    check_faulty(watch_case("", "b[0] += 1u;"), 1,
                 {"Called from glsort::scenes::dispatch_scene at ",
                  "hosts/scenes.cpp:", "from glsort::scenes::run_setup at "});
}

TEST_CASE("Stores of one value are a warning", "[any-api]") {
    const std::string store = "t = W; barrier(); o[G] = t;";
    check_warning(watch_case(cells, store), "Both store the same value");
    check_warning(watch_case("", "if (b[G] == 0u) o[0] = 1u;"), "Both store the same value");
    check_faulty(watch_case(cells, "t = L / 63u; barrier(); o[G] = t;"), 1, {"Race in shared memory"});
    check_faulty(watch_case(cells, store, {"plain", "", {"--fail-on-warning"}}), 1,
                 {"Warning: Stores of one value"});
}

TEST_CASE("A read that seeds a compare-and-swap is a warning", "[any-api]") {
    const std::string word = GENERATE("t", "b[0]");
    const std::string loop = "if (L == 0u) t = 0u; barrier(); uint seen = " + word +
                             ";"
                             "for (uint i = 0u; i < 300u; ++i) { uint old = atomicCompSwap(" +
                             word + ", seen, seen + 1u); if (old == seen) break; seen = old; }";
    check_warning(watch_case(cells, loop), "A read ahead of an atomic operation");
    check_faulty(watch_case(cells, loop + "o[G] = " + word + ";"), 1, {"Race "});
}

TEST_CASE("A read of claimed data is a warning if a compare-and-swap follows", "[any-api]") {
    const std::string body =
        "if (G == 0u) { atomicCompSwap(c[0], 0u, 1u); b[0] = 1u; } if (G == 64u) o[0] = b[0];";
    check_warning(watch_case("", body + "if (G == 64u) atomicCompSwap(c[0], 0u, 2u);"),
                  "A read ahead of an atomic operation");
    check_faulty(watch_case("", body), 1, {"does not order two groups"});
}

TEST_CASE("Copying an unwritten member is a warning unless it is used", "[any-api]") {
    const std::string items = "struct Item { uint key; uint spare; };\nshared Item items[64];";
    const std::string copy = "items[L].key = G; barrier(); Item item = items[63u - L];";
    check_warning(watch_case(items, copy + "o[G] = item.key;"), "the shader only copies that member");
    check_faulty(watch_case(items, copy + "o[G] = item.spare;"), 1,
                 {"].spare`", "shared memory starts undefined"});
}

TEST_CASE("Suppressions survive edits, and hide nothing new") {
    const TemporaryFolder folder;
    const std::string file = folder.path("known");
    const std::string race = "s[L] = G; o[G] = s[L ^ 1u];";
    CHECK(watch_case(cells, race, {"plain", "", {"--write-suppressions", file}}).exit_code == 1);
    CHECK_THAT(tool::read_file(file), contains("\nrace s: o[G] = s[L ^ 1u]\nrace s: s[L] = G\n"));

    const Setup suppressed{"plain", "", {"--suppressions", file, "--write-suppressions", file}};
    const ToolRun moved =
        watch_case(cells, "\n\nb[G] = 1u;\n  s[L]=G; // A comment.\no[G] =\n s[L ^ 1u];", suppressed);
    CHECK_THAT(moved.out, contains("CLEAN: 0 findings, 1 suppressed"));
    CHECK(moved.exit_code == 0);
    check_faulty(watch_case(cells, race + "\nb[G] = s[L ^ 2u];", suppressed), 1,
                 {"line 2 reads it", "1 suppressed"});
    CHECK_THAT(tool::read_file(file), contains("s[L] = G\nrace s: b[G] = s[L ^ 2u]\n"));

    const ToolRun refused = watch({"true"}, {"--suppressions", folder.write("bad", "# Fine.\nnonsense\n")});
    CHECK_THAT(refused.err, contains("bad: line 2 is not KIND SUBJECT: STATEMENT"));
    CHECK(refused.exit_code == 2);
}

} // namespace
} // namespace glsort::test
