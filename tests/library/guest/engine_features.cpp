// Debug groups, labels, timings, the log and giving scratch back.
#include "host.hpp"

#include <algorithm>

namespace glsort::test {
namespace {

using Forward = RecordingLoader::Forward;

std::string label_of(GLenum type, std::uint64_t object) {
    std::array<char, 256> text{};
    glGetObjectLabel(type, static_cast<GLuint>(object), static_cast<GLsizei>(text.size()), nullptr,
                     text.data());
    return text.data();
}

Options with_timings() {
    Options options;
    options.record_timings = true;
    return options;
}

/// Plays a GPU that is far behind until `finished` turns true.
void delay_queries(RecordingLoader& gl, const bool& finished) {
    const auto delay = [&](const char* name, auto zero) {
        gl.intercept(name, [&finished, zero](GlCall& call, const Forward& forward) {
            if (finished) return forward();
            // Asking for the result itself would wait.
            CHECK(call.args[1] == GL_QUERY_RESULT_AVAILABLE);
            *call.pointer<std::remove_const_t<decltype(zero)>>(2) = zero;
        });
    };
    delay("glGetQueryObjectiv", GLint{0});
    delay("glGetQueryObjectuiv", GLuint{0});
    delay("glGetQueryObjecti64v", GLint64{0});
    delay("glGetQueryObjectui64v", GLuint64{0});
}

} // namespace

TEST_CASE_METHOD(RecordedTest, "debug groups wrap the sort and each step") {
    Options options;
    options.debug_groups = true;
    Sorter sorter = recorded_sorter(options);
    Workload workload(sorter, kinds::pairs, needs_passes);
    REQUIRE_OK(workload.prepare());

    std::vector<std::string> names;
    gl.intercept("glPushDebugGroup", [&](GlCall& call, const Forward& forward) {
        const char* text = call.pointer<const char>(3);
        const bool terminated = static_cast<GLsizei>(call.args[2]) < 0;
        names.push_back(terminated ? std::string(text) : std::string(text, call.args[2]));
        forward();
    });
    gl.clear();
    REQUIRE_OK(workload.sort());

    int depth = 0;
    for (const GlCall& call : calls_to({"glPushDebugGroup", "glPopDebugGroup", "glDispatchCompute"})) {
        if (call.name == "glPushDebugGroup") {
            ++depth;
        } else if (call.name == "glPopDebugGroup") {
            --depth;
        } else {
            CHECK(depth == 2);
        }
    }
    CHECK(depth == 0);
    REQUIRE(names.size() > 1);
    CHECK_THAT(names.front(), contains("glsort"));
    CHECK(std::any_of(names.begin(), names.end(),
                      [](const auto& name) { return contains("buckets").match(name); }));
}

TEST_CASE_METHOD(GpuTest, "debug groups do not overflow a host's nearly full stack") {
    Options options;
    options.debug_groups = true;
    Sorter sorter = value_of(Sorter::create(shared_context().loader(), options));
    const GLint depth = get_integer(GL_MAX_DEBUG_GROUP_STACK_DEPTH) - GENERATE(0, 1);
    for (GLint level = 1; level < depth; ++level) {
        glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, -1, "host");
    }
    check_sorts(sorter, kinds::pairs);
    CHECK(get_integer(GL_DEBUG_GROUP_STACK_DEPTH) == depth);
    while (get_integer(GL_DEBUG_GROUP_STACK_DEPTH) > 1) {
        glPopDebugGroup();
    }
}

TEST_CASE_METHOD(RecordedTest, "by default objects have labels, and there are no groups or timers") {
    std::set<GLuint> buffers;
    gl.intercept("glGenBuffers", [&](GlCall& call, const Forward& forward) {
        forward();
        buffers.insert(*call.pointer<GLuint>(1));
    });
    Sorter sorter = recorded_sorter();
    check_sorts(sorter, kinds::pairs);
    check_sorts(sorter, kinds::records);
    CHECK(calls_to({"glPushDebugGroup", "glQueryCounter", "glBeginQuery"}).empty());
    Timings timings;
    CHECK_FALSE(sorter.poll_timings(timings));

    std::vector<std::string> program_labels;
    std::vector<std::string> buffer_labels;
    for (const GlCall& call : calls_to({"glCreateProgram"})) {
        if (glIsProgram(static_cast<GLuint>(call.result)) == GL_FALSE) continue;
        program_labels.push_back(label_of(GL_PROGRAM, call.result));
    }
    for (const GLuint buffer : buffers) {
        if (glIsBuffer(buffer) == GL_TRUE) buffer_labels.push_back(label_of(GL_BUFFER, buffer));
    }
    for (const auto& labels : {program_labels, buffer_labels}) {
        CHECK_FALSE(labels.empty());
        for (const std::string& label : labels) {
            CHECK_THAT(label, contains("glsort"));
        }
    }
}

TEST_CASE_METHOD(RecordedTest, "timings give the newest finished sort once, step by step") {
    Options options = with_timings();
    options.path = Path::portable;
    Sorter sorter = recorded_sorter(options);
    Workload workload(sorter, kinds::records);
    Timings timings;
    REQUIRE_OK(workload.prepare());
    glFinish();
    CHECK_FALSE(sorter.poll_timings(timings));

    REQUIRE_OK(workload.sort(10));
    REQUIRE_OK(workload.sort());
    glFinish();
    REQUIRE(sorter.poll_timings(timings));
    CHECK(timings.sort_number == 2);

    std::vector<int> merge_passes;
    std::uint64_t sum = 0;
    for (const StepTiming& step : timings.steps) {
        if (std::string(step.name) == "merge") merge_passes.push_back(step.pass);
        sum += step.nanoseconds;
    }
    merge_passes.resize(3);
    CHECK(merge_passes == std::vector<int>{0, 1, 2});
    CHECK(sum > 0);
    CHECK(sum <= timings.nanoseconds);
    CHECK_FALSE(sorter.poll_timings(timings));
}

TEST_CASE_METHOD(RecordedTest, "timings never wait for a GPU that is far behind, and do not pile up") {
    long live = 0;
    bool finished = false;
    count_live_objects(live);
    {
        Sorter sorter = recorded_sorter(with_timings());
        Workload workload(sorter, kinds::pairs, 10);
        REQUIRE_OK(workload.prepare());
        const long live_when_prepared = live;
        delay_queries(gl, finished);
        gl.clear();
        Timings timings;
        for (int frame = 0; frame < 100; ++frame) {
            REQUIRE_OK(workload.sort());
            REQUIRE_FALSE(sorter.poll_timings(timings));
        }
        CHECK(calls_to({"glFinish", "glClientWaitSync"}).empty());
        CHECK(live == live_when_prepared);

        finished = true;
        glFinish();
        CHECK(sorter.poll_timings(timings));
        REQUIRE_OK(workload.sort());
        glFinish();
        CHECK(sorter.poll_timings(timings));
        CHECK(timings.sort_number == 101);
    }
    CHECK(live == 0);
}

TEST_CASE_METHOD(RecordedTest, "the log hears of compiles, allocations and failures, but not of frames") {
    Log log;
    Options options;
    log.listen(options);
    // A device without subgroups would add a warning.
    options.path = offered_paths().back();
    Sorter sorter = recorded_sorter(options);
    Workload workload(sorter, kinds::pairs);
    REQUIRE_OK(workload.prepare());
    const std::vector<std::string> news = log.at(LogLevel::info);
    CHECK(news.size() == log.entries.size());
    CHECK(news.size() > sorter.info().programs_compiled);
    const std::string scratch_bytes = std::to_string(sorter.info().scratch_bytes);
    CHECK(std::any_of(news.begin(), news.end(),
                      [&](const auto& line) { return contains(scratch_bytes).match(line); }));

    log.entries.clear();
    REQUIRE_OK(workload.sort());
    CHECK(log.entries.empty());

    const Status refusal = sorter.sort(SortDesc{});
    CHECK(log.at(LogLevel::error) == std::vector{refusal.message()});
}

TEST_CASE_METHOD(RecordedTest, "the log hears why create failed") {
    Log log;
    Options options;
    log.listen(options);
    gl.hide("glDispatchCompute");
    const Result<Sorter> sorter = Sorter::create(gl.loader(), options);
    CHECK(log.at(LogLevel::error) == std::vector{sorter.message()});
}

TEST_CASE_METHOD(RecordedTest, "release_scratch frees the scratch, even under a queued sort") {
    long live = 0;
    count_live_objects(live);
    Sorter sorter = recorded_sorter();
    Workload workload(sorter, kinds::pairs);
    REQUIRE_OK(workload.sort());
    CHECK(sorter.info().scratch_bytes >= std::uint64_t{8} * several_tiles);
    const long live_with_scratch = live;
    const std::uint32_t compiled = sorter.info().programs_compiled;

    sorter.release_scratch();
    sorter.release_scratch();
    CHECK(sorter.info().scratch_bytes == 0);
    CHECK(live < live_with_scratch);
    CHECK(workload.mistake() == std::string());

    check_sorts(sorter, kinds::pairs);
    CHECK(live == live_with_scratch);
    CHECK(sorter.info().programs_compiled == compiled);
}

TEST_CASE_METHOD(GpuTest, "with the caller's scratch the sorter owns none") {
    Sorter sorter = make_sorter();
    const Buffer keys(falling(several_tiles));
    SortDesc desc = keys_in(keys);
    const Buffer scratch(value_of(sorter.scratch_size(desc)));
    desc.scratch = scratch.ref();
    CHECK_OK(sorter.prepare(desc));
    CHECK_OK(sorter.sort(desc));
    CHECK_SAME(keys.download(), rising(several_tiles));
    CHECK(sorter.info().scratch_bytes == 0);
}

} // namespace glsort::test
