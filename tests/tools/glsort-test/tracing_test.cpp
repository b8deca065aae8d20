// Recording, dumping and diagnosing on a real device.
#include "tool_test.hpp"

#include "common/emulation/edits.hpp"
#include "common/io/files.hpp"
#include "common/io/key_file.hpp"
#include "trace/trace_file.hpp"

#include <inspect/stages.hpp>

#include <set>

using namespace glsort;
using namespace glsort::test;
using detail::Run;
using detail::Step;

namespace {

tool::SweepOptions pairs_on(const char* path) {
    tool::SweepOptions options;
    options.cases.sizes = "10000";
    options.device.hooks.single_dispatch = false;
    options.cases.given["--values"] = "4";
    options.device.path = path;
    return options;
}

// Lets a test change buffers after any stage. `sort` counts from 1.
class Meddler : public detail::Observer {
public:
    using Action = std::function<void(int sort, const Run&, const Step&)>;
    explicit Meddler(Action action) : action_(std::move(action)) {}

    void before_plan(const Run&) override { ++sort_; }
    void after_stage(const Run& run, const Step& step) override { action_(sort_, run, step); }

private:
    Action action_;
    int sort_ = 0;
};

support::Words read_words(const Run& run, const detail::Range& range) {
    const BufferRef ref = run.resolve(range);
    support::Words words(ref.size / 4);
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    glGetNamedBufferSubData(ref.buffer, static_cast<GLintptr>(ref.offset), static_cast<GLsizeiptr>(ref.size),
                            words.data());
    return words;
}

void write_words(const Run& run, const detail::Range& range, const support::Words& words) {
    const BufferRef ref = run.resolve(range);
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    glNamedBufferSubData(ref.buffer, static_cast<GLintptr>(ref.offset),
                         static_cast<GLsizeiptr>(4 * words.size()), words.data());
}

bool is_scatter(const Step& step, int pass) {
    return step.stage == "scatter" && step.pass == pass;
}

std::string output_with(tool::SweepOptions options, const Meddler::Action& action) {
    Meddler meddler(action);
    options.device.hooks.observer = &meddler;
    return sweep(options).out;
}

} // namespace

TEST_CASE("the stages of every algorithm match their models", "[trace]") {
    const TemporaryFolder folder;
    std::set<std::string> seen;
    for (const std::string options :
         {"--key f32 --descending --path all --sizes 0,1,9000,40000,150000",
          "--key i32x2 --indices --bits 20:43 --gpu-count --sizes 0,9000",
          "--values 16 --segments mixed --offset 4 --sizes 90000", "--indices --bits 0:0 --sizes 1000",
          "--records ivec2 --gpu-count --sizes 5000", "--records particle --sizes 5000",
          "--depth --camera 1 --cull sides --key-bits 20 --index-list --sizes 20000",
          "--key f16 --values 4 --outputs both --segments mixed --segment-ends --sizes 30000",
          "--key i64 --outputs both --limit 100 --dist two-values --sizes 20000",
          "--indices --segments 700 --gpu-segment-count --outputs both --limit 9 --sizes 9000",
          "--depth --camera 1 --index-list --in-place --sizes 1000",
          "--depth --camera 1 --instances 3 --gpu-count --sizes 3000",
          "--function stored --keys-out --limit 100 --sizes 9000", "--ranges 100 --sizes 1000",
          "--gather --sizes 1000", "--scan --sizes 9000", "--runs --run-keys --run-length 8 --sizes 9000",
          "--reduce --key f32 --segments mixed --sizes 9000"}) {
        const ToolRun run =
            run_tool("record --check-stages --fail-on-skip " + options + " -o", {folder.path("t")});
        CAPTURE(options, run.out);
        REQUIRE(run.exit_code == 0);
        const tool::Traces traces = tool::read_traces(folder.path("t"));
        for (const tool::RunTrace& traced : traces[0].cases.back().runs) {
            for (const tool::StageTrace& stage : traced.stages)
                seen.insert(stage.id.name);
        }
    }
    CHECK(seen == std::set<std::string>{"classify",
                                        "copy",
                                        "copy back",
                                        "copy keys",
                                        "cull",
                                        "depth keys",
                                        "fill",
                                        "gather",
                                        "histogram",
                                        "indices",
                                        "launch",
                                        "medium segments",
                                        "merge",
                                        "keys",
                                        "pack",
                                        "partition",
                                        "prefix sums",
                                        "ranges",
                                        "result",
                                        "scan",
                                        "scatter",
                                        "short segments",
                                        "span sums",
                                        "tile sort",
                                        "widen",
                                        "mark runs",
                                        "write runs",
                                        "partial results",
                                        "reduce segments",
                                        "select in segments",
                                        "copy list"});
}

TEST_CASE("devices with other tiles and bindings line up pass by pass", "[trace]") {
    const TemporaryFolder folder;
    tool::SweepOptions options = pairs_on("portable");
    options.cases.sizes = "100,70000";
    options.cases.given["--dist"] = "low-16-bits";
    options.trace_file = folder.path("t");
    emulation::edit_device(options.device.hooks,
                           [](detail::Device& device) { device.max_binding_bytes = 1 << 17; });
    emulation::edit_tuning(options.device.hooks, [](detail::Tuning& tuning) {
        tuning.passes.tile = {256, 6};
    });
    REQUIRE(sweep(options).exit_code == 0);
    CHECK(tool::read_traces(options.trace_file)[0].cases[0].runs.back().requested_path == "automatic");

    const ToolRun run = run_tool("--path onesweep --against", {options.trace_file});
    CHECK(run.exit_code == 0);
    CHECK_THAT(run.out, contains(" 100   agree   agree   agree   agree   agree") &&
                            contains("AGREE: 2 agree, 0 wrong"));
    CHECK(run_tool("--values 4 --sizes 100 --against", {options.trace_file}).exit_code == 2);
}

TEST_CASE("a wrong device still writes its trace, and the comparison blames it", "[trace]") {
    const TemporaryFolder folder;
    const std::string sample = GLSORT_SAMPLES "/trace-1.trace";
    CHECK_THAT(run_tool("--against", {sample}).out, contains("AGREE: 2 agree, 0 wrong, 0 not"));
    CHECK(run_tool("record --key f32 --values 4 --sizes 10000 --inject scatter:3 -o", {folder.path("t")})
              .exit_code == 1);
    const ToolRun run = run_tool("compare", {sample, folder.path("t")});
    CHECK(run.exit_code == 1);
    CHECK_THAT(run.out,
               contains("n=10000: pass 3 (bits 24-31), scatter: first wrong element 5,000 of keys") &&
                   contains("passes 0-2 agree; trace B ("));
    CHECK(run_tool("--against", {folder.path("t")}).exit_code == 1);
}

TEST_CASE("a file's keys are known by their contents", "[trace]") {
    const TemporaryFolder folder;
    const std::string trace = folder.path("t");
    REQUIRE(run_tool("record -o", {trace, "--keys-file", folder.write("a.txt", "3\n1\n2\n")}).exit_code == 0);
    CHECK(run_tool("--against", {trace, "--keys-file", folder.write("b.txt", "3\r\n1\r\n2\r\n")}).exit_code ==
          0);
    const ToolRun run = run_tool("--against", {trace, "--keys-file", folder.write("a.txt", "1\n3\n2\n")});
    CHECK(run.exit_code == 2);
    CHECK_THAT(run.out, contains("sorted different inputs"));
    CHECK_THAT(run_tool("--against", {trace}).err, contains("was recorded from the file"));
}

TEST_CASE("the stored traces of every release agree with this build, which still has their stages",
          "[trace]") {
    const auto stage_names = [](const std::string& file) {
        std::set<std::string> names;
        const tool::Traces traces = tool::read_traces(file);
        for (const tool::StageTrace& stage : traces.at(0).cases.at(0).runs.at(0).stages)
            names.insert(stage.id.name);
        return names;
    };
    std::vector<std::string> files{GLSORT_SAMPLES "/trace-1.trace"};
    for (const auto& entry : std::filesystem::directory_iterator(GLSORT_SAMPLES "/traces-0.2.0"))
        files.push_back(entry.path().string());
    REQUIRE(files.size() == 8);
    const TemporaryFolder folder;
    for (const std::string& file : files) {
        const ToolRun run =
            run_tool("record --path portable --fail-on-skip --against", {file, "-o", folder.path("now")});
        CAPTURE(file, run.out, run.err);
        REQUIRE(run.exit_code == 0);
        CHECK(stage_names(folder.path("now")) == stage_names(file));
    }
}

TEST_CASE("--device all compares the devices", "[trace]") {
    tool::SweepOptions options = pairs_on("portable");
    options.device.device = "all";
    options.device.list_devices = [] {
        const support::DeviceIdentity first = support::list_devices().devices.at(0);
        return support::DeviceList{{first, first}, {}};
    };
    CHECK_THAT(sweep(options).out, contains("AGREE: 1 agree"));
    // The first device makes three sorts: one to warm up, one for the verdict and one traced.
    const std::string out = output_with(options, [](int sort, const Run& run, const Step& step) {
        if (sort > 3 && is_scatter(step, 1))
            write_words(run, access_of(step, "target_values").range, {1 << 20});
    });
    CHECK_THAT(out, contains("pass 0 agrees; trace B (") && contains("DIFFER"));
}

TEST_CASE("a rare failure is hunted with --repeat, and one that does not return is called so", "[trace]") {
    tool::SweepOptions options = pairs_on("portable");
    options.repeat = "6";
    const auto failing = [&](std::set<int> sorts) {
        return output_with(options, [&](int sort, const Run& run, const Step& step) {
            if (sorts.count(sort) != 0 && is_scatter(step, 1))
                write_words(run, access_of(step, "target_values").range, {1 << 20});
        });
    };
    CHECK_THAT(failing({4}),
               contains("(run 4)") && contains("did not repeat in 6 traced runs") && contains("1 failed"));
    CHECK_THAT(failing({4, 9}), contains("pass 1 (bits 8-15), scatter: first wrong element 0 of values"));
}

TEST_CASE("keys alone may tie in any order, but none may be lost", "[trace]") {
    tool::SweepOptions options = pairs_on("portable");
    options.cases.given.erase("--values");
    const auto after_pass_0 = [&](bool loses_a_key) {
        return output_with(options, [&](int, const Run& run, const Step& step) {
            if (is_scatter(step, 3)) write_words(run, access_of(step, "target_keys").range, {1 << 20});
            if (!is_scatter(step, 0)) return;
            const support::Words keys = read_words(run, access_of(step, "target_keys").range);
            write_words(run, access_of(step, "target_keys").range,
                        {keys[1], loses_a_key ? keys[1] : keys[0]});
        });
    };
    CHECK_THAT(after_pass_0(false), contains("n=10000: pass 3 (bits 24-31), scatter"));
    CHECK_THAT(after_pass_0(true), contains("n=10000: pass 0 (bits 0-7), scatter: first wrong element 0"));
}

TEST_CASE("a name that the kernel lacks stops the run, and is never a skip", "[trace]") {
    const auto read_unknown = [](int, const Run&, const Step& step) { parameter_of(step, "renamed"); };
    CHECK_THROWS_WITH(output_with(pairs_on("portable"), read_unknown), contains("has no parameter renamed"));
}

TEST_CASE("a pass that the GPU wrongly leaves out is named", "[trace]") {
    const std::string out = output_with(pairs_on("onesweep"), [](int, const Run& run, const Step& step) {
        if (step.stage != "histogram") return;
        write_words(run, access_of(step, "pass_flags").range.part(8, 8), {0, 0});
    });
    CHECK_THAT(out, contains("pass 2 (bits 16-23), skip: the GPU left this pass out"));
}

TEST_CASE("a dump holds the input and each pass, as expected and as found", "[trace]") {
    const TemporaryFolder folder;
    const std::string keys = folder.write("keys.txt", "0x201\n0x102\n0x202\n0x101\n");
    const auto dumped = [&](const std::string& name) {
        return tool::read_key_file(folder.path("d/device0-portable-n4-values-4" + name + ".u32"),
                                   std::nullopt)
            .words;
    };
    const std::vector<std::string> files{"--keys-file", keys, "--dump", folder.path("d")};
    REQUIRE(run_tool("--values 4 --path portable", files).exit_code == 0);
    CHECK(dumped("/input.keys") == support::Words{0x201, 0x102, 0x202, 0x101});
    CHECK(dumped("/pass0.histogram.counts.found").at(2) == 2);
    CHECK(dumped("/pass0.scan.offsets.expected").at(3) == 4);
    CHECK(dumped("/pass0.scatter.keys.found") == support::Words{0x201, 0x101, 0x102, 0x202});
    CHECK(dumped("/result.values.expected") == support::Words{3, 1, 0, 2});

    REQUIRE(run_tool("--values 4 --path portable --inject scatter:1", files).exit_code == 1);
    CHECK(dumped(".2/pass1.scatter.keys.expected") == support::Words{0x101, 0x102, 0x201, 0x202});
    CHECK(dumped(".2/pass1.scatter.keys.found") == support::Words{0x101, 0x102, 0x200, 0x202});
    CHECK_THAT(tool::read_file(folder.path("d/device0-portable-n4-values-4.2/case.txt")),
               contains("stage: pass 1 (bits 8-15), scatter: first wrong element 2"));
}

TEST_CASE("a reset ends in a report that names the case", "[trace]") {
    const TemporaryFolder folder;
    tool::SweepOptions options = pairs_on("portable");
    options.cases.sizes = "100,200,300";
    options.report.junit_file = folder.path("x");
    support::list_devices(); // It loads the functions.
    const auto real = glad_glGetGraphicsResetStatus;
    const std::string out = output_with(options, [](int, const Run&, const Step& step) {
        if (parameter_of(step, "count") == 200)
            glad_glGetGraphicsResetStatus = []() -> GLenum { return GL_GUILTY_CONTEXT_RESET; };
    });
    glad_glGetGraphicsResetStatus = real;
    CHECK_THAT(out,
               contains("the GPU was reset during the sort") && contains("1 passed, 1 failed, 0 skipped"));
    CHECK_THAT(tool::read_file(folder.path("x")), contains("--sizes 200") && !contains("--sizes 300"));
}

TEST_CASE("a step down cannot hide from --fail-on-skip", "[trace]") {
    tool::SweepOptions options = pairs_on("automatic");
    emulation::prepend(options.device.hooks, "onesweep/scatter.comp", "#error broken\n");
    const ToolRun run = sweep(options);
    CHECK(run.exit_code == 0);
    CHECK_THAT(run.out, contains("stepped down") && contains("1 passed, 0 failed, 1 skipped"));
    options.fail_on_skip = true;
    CHECK(sweep(options).exit_code == 1);
    options.fail_on_skip = false;
    options.device.path = "all";
    CHECK(sweep(options).exit_code == 1);
}
