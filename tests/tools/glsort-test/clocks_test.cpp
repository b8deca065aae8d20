// The clocks here are a model with its own time, so nothing depends on this machine's speed.
#include "tool_test.hpp"

#include "bench/bench.hpp"
#include "common/gl/error_collector.hpp"
#include "common/io/files.hpp"

#include <nlohmann/json.hpp>

#include <numeric>
#include <sstream>
#include <utility>

namespace glsort::test {
namespace {

using namespace std::chrono_literals;
using std::chrono::milliseconds;

/// Each 300 ms of load raises it by one of its steps.
struct ModelGpu {
    std::vector<std::uint64_t> probe_at_step{574, 200, 100};
    std::size_t highest_step = 2;
    milliseconds time = 1h;
    milliseconds loaded{0};
    int probes = 0;
    std::function<void(ModelGpu&)> before_probe = [](ModelGpu&) {};

    [[nodiscard]] std::size_t step() const {
        return std::min(static_cast<std::size_t>(loaded / 300ms), highest_step);
    }
    void idle() { loaded = 0ms; }
};

class ModelMeter final : public tool::ClockMeter {
public:
    explicit ModelMeter(ModelGpu& gpu) : gpu_(gpu) {}
    std::uint64_t probe() override {
        ++gpu_.probes;
        gpu_.before_probe(gpu_);
        return gpu_.probe_at_step[gpu_.step()];
    }
    void load() override {
        gpu_.time += 100ms;
        gpu_.loaded += 100ms;
    }
    std::chrono::steady_clock::time_point now() override {
        return std::chrono::steady_clock::time_point(gpu_.time);
    }

private:
    ModelGpu& gpu_;
};

class AfterSort final : public detail::Observer {
public:
    explicit AfterSort(std::function<void(const detail::Run&)> act) : act_(std::move(act)) {}
    void after_plan(const detail::Run& run) override { act_(run); }

private:
    std::function<void(const detail::Run&)> act_;
};

tool::DeviceOptions device_with(ModelGpu& gpu, detail::Observer* observer = nullptr) {
    tool::DeviceOptions device;
    device.device = "llvmpipe";
    device.path = "portable";
    device.hooks.observer = observer;
    device.make_clock_meter = [&gpu] { return std::make_unique<ModelMeter>(gpu); };
    return device;
}

void overheat_after_finding_the_best(ModelGpu& gpu) {
    if (gpu.loaded > 1s) gpu.highest_step = 1;
}

const auto ignore_progress = [] {};

} // namespace

TEST_CASE("the clocks are raised past a halfway step, and again only when they have fallen", "[clocks]") {
    ModelGpu gpu;
    tool::ClockKeeper clocks(std::make_unique<ModelMeter>(gpu));
    CHECK(clocks.raise(ignore_progress));
    CHECK(gpu.step() == 2);

    const milliseconds before = gpu.time;
    CHECK(clocks.raise(ignore_progress));
    CHECK(gpu.time == before);

    gpu.idle();
    CHECK_FALSE(clocks.are_full());
    int progress = 0;
    CHECK(clocks.raise([&] { ++progress; }));
    CHECK(gpu.time - before == 600ms);
    CHECK(progress == 6);
}

TEST_CASE("a GPU that stays slow is given up on, and tried again later", "[clocks]") {
    ModelGpu gpu;
    tool::ClockKeeper clocks(std::make_unique<ModelMeter>(gpu));
    REQUIRE(clocks.raise(ignore_progress));
    gpu.highest_step = 1;
    const milliseconds before = gpu.time;
    for (int run = 0; run < 100; ++run)
        CHECK_FALSE(clocks.raise(ignore_progress));
    CHECK(gpu.time - before == 2s);

    gpu.idle();
    gpu.highest_step = 2;
    gpu.time += 1min;
    CHECK(clocks.raise(ignore_progress));
}

TEST_CASE("a run during which the clocks fell is taken again", "[clocks]") {
    const TemporaryFolder folder;
    const auto sorts_with = [&](const std::function<bool(int)>& falls, const char* expected) {
        ModelGpu gpu;
        int timed = 0;
        AfterSort observer([&](const detail::Run&) {
            if (gpu.probes != 0 && falls(++timed)) gpu.idle();
        });
        tool::SweepOptions options;
        options.cases.sizes = "1000";
        options.device = device_with(gpu, &observer);
        options.report.json_file = folder.path("j");
        CHECK(sweep(options).exit_code == 0);
        const auto c = nlohmann::json::parse(tool::read_file(folder.path("j")))["devices"][0]["cases"][0];
        CHECK(c["clocks"].get<std::string>() == expected);
        CHECK(c["runs"].get<int>() == 5);
        return timed;
    };
    CHECK(sorts_with([](int) { return false; }, "full") == 5);
    CHECK(sorts_with([](int run) { return run == 3; }, "full") == 6);
    CHECK(sorts_with([](int) { return true; }, "low") == 10);
}

TEST_CASE("a time at low clocks is marked on its line, in the trace and in the chart", "[clocks]") {
    const TemporaryFolder folder;
    const bool hot = GENERATE(false, true);
    ModelGpu gpu;
    if (hot) gpu.before_probe = overheat_after_finding_the_best;
    tool::SweepOptions options;
    options.cases.sizes = "1000";
    options.device = device_with(gpu);
    options.trace_file = folder.path("t");
    CHECK((occurrences(sweep(options).out, "PASSED  (timed at low GPU clocks)") != 0) == hot);
    REQUIRE(run_tool("compare", {folder.path("t"), folder.path("t"), "--html", folder.path("h")}).exit_code ==
            0);
    const std::string page = tool::read_file(folder.path("h"));
    CHECK((occurrences(page, "class=\"hollow\"") != 0) == hot);
    CHECK((occurrences(page, "Hollow points") != 0) == hot);
}

TEST_CASE("bench marks a row at low clocks", "[clocks]") {
    const TemporaryFolder folder;
    const bool hot = GENERATE(false, true);
    ModelGpu gpu;
    if (hot) gpu.before_probe = overheat_after_finding_the_best;
    tool::BenchOptions options;
    options.cases.sizes = "1000";
    options.repeat = "3";
    options.device = device_with(gpu);
    options.report.json_file = folder.path("j");
    std::ostringstream text;
    tool::Console console(text, text);
    REQUIRE(tool::run_bench(options, console) == tool::ExitCode::ok);
    CHECK((occurrences(text.str(), "low GPU clocks") == 1) == hot);
    CHECK_THAT(tool::read_file(folder.path("j")),
               contains(hot ? R"("clocks": "low")" : R"("clocks": "full")"));
}

TEST_CASE("sizes without a line of their own are not timed again, and say so", "[clocks]") {
    const TemporaryFolder folder;
    ModelGpu gpu;
    tool::SweepOptions options;
    options.cases.sizes = "1000";
    options.features = true;
    options.shard = "1/50";
    options.device = device_with(gpu);
    options.report.json_file = folder.path("j");
    CHECK(sweep(options).exit_code == 0);
    CHECK(gpu.probes == 0);
    CHECK_THAT(tool::read_file(folder.path("j")), contains(R"("clocks": "unchecked")"));
}

TEST_CASE("a sweep fails on a wrong result among its timed runs", "[clocks]") {
    ModelGpu gpu;
    AfterSort spoiler([&](const detail::Run& run) {
        if (gpu.probes != 0) spoil_first_key(run);
    });
    tool::SweepOptions options;
    options.cases.sizes = "1000";
    options.device = device_with(gpu, &spoiler);
    const ToolRun run = sweep(options);
    CHECK(run.exit_code == 1);
    CHECK_THAT(run.out, contains("first wrong index 0") && contains("in a timed run"));
}

TEST_CASE("a pool for timed sorts is read only through copies, which lose nothing", "[clocks]") {
    const support::Context context;
    support::BufferPool pool(support::Reads::through_a_copy);
    support::Words words((1 << 22) + 5);
    std::iota(words.begin(), words.end(), 1);
    const support::Placement place = pool.place(support::roles::keys, 4 * words.size(), {});
    place.buffer->upload(words, place.offset);

    static std::vector<GLuint> read_directly;
    static PFNGLGETNAMEDBUFFERSUBDATAPROC real = nullptr;
    real = std::exchange(glGetNamedBufferSubData,
                         [](GLuint buffer, GLintptr offset, GLsizeiptr size, void* data) {
                             read_directly.push_back(buffer);
                             real(buffer, offset, size, data);
                         });
    const bool same = place.buffer->download(place.offset, words.size()) == words;
    glGetNamedBufferSubData = real;
    CHECK(same);
    REQUIRE(read_directly.size() == 2);
    CHECK(std::count(read_directly.begin(), read_directly.end(), place.buffer->id()) == 0);
}

TEST_CASE("the real meter's kernel runs", "[clocks]") {
    const support::Context context;
    support::ErrorCollector errors;
    const std::unique_ptr<tool::ClockMeter> meter = tool::make_gl_clock_meter();
    meter->load();
    meter->probe();
    CHECK(errors.take().empty());
}

} // namespace glsort::test
