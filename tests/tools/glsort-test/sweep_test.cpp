// glsort-test on a real device: what it prints, and that it can fail.
#include "tool_test.hpp"

#include "common/cases/runner.hpp"
#include "common/gl/context.hpp"

using namespace glsort;
using namespace glsort::test;
using support::CaseRunner;
using support::Role;
namespace roles = support::roles;

namespace {

tool::SweepOptions small_sweep() {
    tool::SweepOptions options;
    options.cases.sizes = "1000";
    options.cases.given["--values"] = "4";
    options.cases.given["--dist"] = "decreasing";
    options.device.path = "portable";
    return options;
}

ToolRun sweep_with_fault(const std::function<void(CaseRunner&)>& fault,
                         tool::SweepOptions options = small_sweep()) {
    options.device.configure_runner = [&](CaseRunner& runner) { runner.after_sort = [&] { fault(runner); }; };
    return sweep(options);
}

void overwrite(const CaseRunner& runner, Role role, std::int64_t word) {
    const support::Placement& place = runner.placement(role);
    place.buffer->upload(support::Words{7},
                         static_cast<std::uint64_t>(static_cast<std::int64_t>(place.offset) + 4 * word));
}

std::string repeat_options(const std::string& output) {
    const std::string label = "To repeat: glsort-test ";
    const std::size_t start = output.find(label);
    REQUIRE(start != std::string::npos);
    return output.substr(start + label.size(), output.find('\n', start) - start - label.size());
}

} // namespace

TEST_CASE("a sweep prints the device, each size and a tally", "[sweep]") {
    const ToolRun run = run_tool("--sizes 0,2^10,10007 --values 4 --path portable");
    CHECK(run.exit_code == 0);
    CHECK_THAT(run.out, contains("GL version") && contains("Vendor") && contains("Renderer"));
    CHECK_THAT(run.out, contains(" 2^10       1024 ") && contains("portable         PASSED"));
    CHECK_THAT(run.out, contains("COMPLETE: 3 passed, 0 failed, 0 skipped"));
}

TEST_CASE("a wrong value fails, with its place and a command", "[sweep]") {
    const ToolRun run = sweep_with_fault([](CaseRunner& runner) {
        overwrite(runner, roles::values, 999);
        overwrite(runner, roles::values, 990);
    });
    CHECK(run.exit_code == 1);
    CHECK_THAT(run.out, contains("FAILED") && !contains("PASSED") && contains("0 passed, 1 failed"));
    CHECK_THAT(
        run.out,
        contains("values: first wrong index 990: expected 9 (0x00000009), found 7 (0x00000007) (2 wrong"));
    CHECK(repeat_options(run.out) ==
          "sweep --sizes 1000 --values 4 --dist decreasing --path portable --device 0");
    CHECK(run_tool(repeat_options(run.out)).exit_code == 0);
}

TEST_CASE("every kind of damage fails a case", "[sweep]") {
    const auto output_after = [](const std::function<void(CaseRunner&)>& fault) {
        const ToolRun run = sweep_with_fault(fault);
        CHECK(run.exit_code == 1);
        return run.out;
    };
    CHECK_THAT(output_after([](CaseRunner& r) { overwrite(r, roles::keys, 0); }),
               contains("keys: first wrong index 0"));
    CHECK_THAT(output_after([](CaseRunner& r) { overwrite(r, roles::keys, -1); }),
               contains("keys: written outside the range, at word -1"));
    CHECK_THAT(output_after([](CaseRunner& r) { overwrite(r, roles::values, 1000); }),
               contains("values: written outside the range, at word 1000"));
    CHECK_THAT(output_after([](CaseRunner& r) { overwrite(r, roles::scratch, -1); }),
               contains("scratch: written outside"));
    CHECK_THAT(output_after([](CaseRunner& r) { r.upload(); }), contains("(1000 wrong in all)"));
    CHECK_THAT(output_after([](CaseRunner&) { glEnable(0); }), contains("GL_INVALID_ENUM"));
    CHECK_THAT(output_after([](CaseRunner&) {
                   glDebugMessageInsert(GL_DEBUG_SOURCE_APPLICATION, GL_DEBUG_TYPE_ERROR, 1,
                                        GL_DEBUG_SEVERITY_HIGH, -1, "planted");
               }),
               contains("planted"));
}

TEST_CASE("a written count buffer fails a case", "[sweep]") {
    tool::SweepOptions options = small_sweep();
    options.cases.given["--gpu-count"] = "";
    const ToolRun run =
        sweep_with_fault([](CaseRunner& r) { overwrite(r, roles::count_buffer, 0); }, options);
    CHECK_THAT(run.out, contains("count_buffer: first wrong index 0: expected 1000"));
}

TEST_CASE("each repeat is checked", "[sweep]") {
    tool::SweepOptions options = small_sweep();
    options.repeat = "5";
    int runs = 0;
    const auto fault = [&](CaseRunner& runner) {
        if (++runs == 3) overwrite(runner, roles::keys, 1);
    };
    const ToolRun run = sweep_with_fault(fault, options);
    CHECK(run.exit_code == 1);
    CHECK_THAT(run.out, contains("(run 3)") && contains("--repeat 5"));
}

TEST_CASE("a size past the device is skipped, never passed", "[sweep]") {
    CHECK(run_tool("--sizes 100,2^62 --path portable").exit_code == 0);
    const ToolRun run = run_tool("--sizes 2^62 --path portable");
    CHECK(run.exit_code == 2);
    CHECK_THAT(run.err, contains("nothing was sorted: this device sorts at most"));
    CHECK_THAT(run.out,
               contains("SKIPPED") && contains("at most") && contains("0 passed, 0 failed, 1 skipped"));
    CHECK(run_tool("--sizes 2^62 --path portable --fail-on-skip").exit_code == 1);
}

TEST_CASE("a path that the device lacks is skipped among all, and refused alone", "[sweep]") {
    tool::SweepOptions options = small_sweep();
    options.device.hooks.edit_device = [](detail::Device& device) {
        device.subgroup_api = detail::SubgroupApi::none;
    };
    options.device.path = "all";
    const ToolRun run = sweep(options);
    CHECK(run.exit_code == 0);
    CHECK_THAT(run.out, contains("Path onesweep SKIPPED") && contains("2 passed, 0 failed, 2 skipped"));
    options.fail_on_skip = true;
    CHECK(sweep(options).exit_code == 1);
    options.device.path = "onesweep";
    CHECK_THROWS_AS(sweep(options), support::NoDeviceError);
}

TEST_CASE("a device that is not there exits with 3", "[sweep]") {
    const std::string options = GENERATE(as<std::string>{}, "--device 99", "devices --device nonesuch",
                                         "--require-vendor nonesuch", "--device llvmpipe --require-hardware");
    const ToolRun run = run_tool(options);
    CHECK(run.exit_code == 3);
    CHECK_THAT(run.err, contains("no device meets"));
}

TEST_CASE("devices lists limits and paths", "[sweep]") {
    const ToolRun run = run_tool("devices --device 0");
    CHECK(run.exit_code == 0);
    CHECK_THAT(run.out, contains("Binding") && contains("portable    available") && contains("onesweep"));
}

TEST_CASE("a user's keys and positions are sorted", "[sweep]") {
    const TemporaryFolder folder;
    ToolRun run = run_tool("--key f32 --values 4 --path portable --keys-file",
                           {folder.write("my keys.csv", "z\n2.5\n-1\n0\n")});
    CHECK(run.exit_code == 0);
    CHECK_THAT(run.out, contains("Read 3 f32 keys") && contains("header: \"z\"") && contains("1 passed"));

    const std::string ply = "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"
                            "property float z\nend_header\n0 0 1\n4 1 -2\n-3 2 0.5\n";
    run = run_tool("--depth --path portable --positions-file", {folder.write("cloud.ply", ply)});
    CHECK(run.exit_code == 0);
    CHECK_THAT(run.out, contains("Read 3 positions") && contains("--camera 3") && contains("4 passed"));
}
