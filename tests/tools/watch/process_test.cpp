// Programs with sanitizers or preloaded libraries, interactive ones, and those that crash.
#include "tools/watch/watch_test.hpp"

#include "common/io/files.hpp"

#include <cstdlib>

namespace glsort::test {
namespace {

const std::string preload_wrapper = "LD_PRELOAD=" + built("libglsort_watch_wrapper.so");

/// Runs a shell script in which $0 is the build's folder, and $1 the file whose text it returns.
std::string shell_output(const std::string& script) {
    const TemporaryFolder folder;
    const std::string output = folder.write("output", "");
    const std::string command = "sh -c \"$(cat '" + folder.write("script", script) + "')\" '" + built("") +
                                "' '" + output + "' >>'" + output + "' 2>&1";
    CHECK(std::system(command.c_str()) != -1);
    return tool::read_file(output);
}

TEST_CASE("A program with a sanitizer runs") {
    // The drivers' own leaks and threads are not at issue.
    const ToolRun run = watch({"env", "LSAN_OPTIONS=detect_leaks=0", "TSAN_OPTIONS=report_bugs=0", "timeout",
                               "60", built(GENERATE("glsort_watch_address", "glsort_watch_thread"))});
    check_faulty(run, 1, {"line 4 writes `words[4]`", "Called from dispatch_stray_write"});
    CHECK_THAT(run.out, !contains("The program"));
}

TEST_CASE("A preloaded wrapper keeps its turn") {
    const std::string output =
        shell_output("ASAN_OPTIONS=verify_asan_link_order=0 LSAN_OPTIONS=detect_leaks=0 " + preload_wrapper +
                     R"( "$0/glsort-test" watch -- "$0/glsort_watch_linked_egl")");
    CHECK(occurrences(output, "the wrapper saw a dispatch") == 1);
    CHECK_THAT(output, contains("FAULTY: 1 finding, 1 of 1 dispatch checked") && !contains("The program"));
}

TEST_CASE("A crash in a twin is not laid at the program's door") {
    const Command command{"sh", "-c",
                          "ulimit -c 0; ABORT_IN_TWIN=1 " + preload_wrapper +
                              R"(:$LD_PRELOAD exec "$0" shader "$1" >/dev/null)",
                          built("glsort_watch_host"), shader("void main() { result = 1u; }")};
    const ToolRun run = watch(command);
    CHECK_THAT(run.out, contains("(Aborted) while watch was building or running the twin of scene") &&
                            contains("TWIN FAILED"));
    CHECK(run.exit_code == 2);
    for (const std::string& name : {run.out.substr(run.out.find("--skip ") + 7, 16), std::string("scene")})
        CHECK_THAT(watch(command, {"--skip", name}).out,
                   contains("in 1 dispatch: --skip names it\nUNCHECKED"));
}

TEST_CASE("Ctrl-C gives the verdict so far") {
    const ToolRun run =
        watch({"sh", "-c", R"("$0" 1; kill -INT $PPID; exec sleep 3)", built("glsort-faulty-sort")});
    check_clean(run);
    CHECK_THAT(run.out, contains("The program was stopped by Ctrl-C.\nNot seen: "));
}

TEST_CASE("A finding is printed while the program runs") {
    const std::string output =
        shell_output(R"("$0/glsort-test" watch -- sh -c '"$0/glsort-faulty-sort" 10 past-the-range
        for turn in $(seq 300); do grep -q "out of bounds" "$1" && exec echo seen in time; sleep 0.1; done' "$0" "$1")");
    CHECK_THAT(output, contains("seen in time"));
    CHECK(occurrences(output, "Access out of bounds") == 1);
}

TEST_CASE("Frames and the dispatches of each program can be limited") {
    const Command frames = scene("frames", {shader("void main() { result = 1u; }")});
    const ToolRun run = watch(frames, {"--frames", "3"});
    check_clean(run);
    CHECK_THAT(run.out, contains("stopped after frame 3") && contains("3 of 3 dispatches checked"));

    const ToolRun limited = watch(faulty_sort("1000"), {"--dispatches-per-program", "2"});
    CHECK_THAT(limited.out, contains("Unchecked: scan, in 6 dispatches: ") &&
                                contains("PARTLY CHECKED: 0 findings, 6 of 24"));
    CHECK(limited.exit_code == 0);
    CHECK_THAT(watch(frames, {"--frames", "0"}).err, contains("--frames takes a whole number"));
}

TEST_CASE("A dispatch that needs too much memory is listed as unchecked") {
    const ToolRun run = watch(faulty_sort("70001"), {"--memory", "1"});
    CHECK_THAT(run.out,
               contains("Unchecked: scatter, in 8 dispatches: it touches more than can be followed"));
    CHECK_THAT(run.out, contains("Unchecked: scan, in 8 dispatches: one group makes more than") &&
                            contains("PARTLY CHECKED: 0 findings"));
}

} // namespace
} // namespace glsort::test
