// After `prepare`, a frame compiles nothing, allocates nothing and never waits.
#include "host.hpp"

#include <algorithm>
#include <deque>
#include <random>

namespace glsort::test {
namespace {

// A list of what is allowed, so that a function that the library takes up later has to be judged here.
bool is_fit_for_a_frame(const GlCall& call) {
    static const std::set<std::string_view> allowed{"glBindBuffer",
                                                    "glBindBufferBase",
                                                    "glBindBufferRange",
                                                    "glBindBuffersRange",
                                                    "glCopyBufferSubData",
                                                    "glUseProgram",
                                                    "glDispatchCompute",
                                                    "glDispatchComputeIndirect",
                                                    "glMemoryBarrier",
                                                    "glQueryCounter",
                                                    "glPushDebugGroup",
                                                    "glPopDebugGroup",
                                                    "glIsBuffer",
                                                    "glIsShader",
                                                    "glIsQuery",
                                                    "glGetObjectLabel",
                                                    "glGetShaderSource",
                                                    "glGetBufferParameteri64v",
                                                    "glGetGraphicsResetStatus",
                                                    "glGetString",
                                                    "glGetBooleanv",
                                                    "glGetIntegerv",
                                                    "glGetIntegeri_v",
                                                    "glGetInteger64i_v"};
    if (call.name == "glGetProgramiv") return call.args[1] == GL_DELETE_STATUS;
    if (call.name == "glGetQueryObjectui64v") return call.args[1] == GL_QUERY_RESULT_AVAILABLE;
    // Drivers copy a small update into the command stream, as they do a uniform.
    if (call.name == "glBufferSubData") return call.args[2] <= max_parameter_bytes;
    return allowed.count(call.name) != 0 || call.name.rfind("glUniform", 0) == 0 ||
           call.name.rfind("glProgramUniform", 0) == 0;
}

class FrameTest : public RecordedTest {
protected:
    /// Empties the record.
    std::set<std::string> take_unfit_calls() {
        std::set<std::string> names;
        for (const GlCall& call : gl.calls()) {
            if (!is_fit_for_a_frame(call)) names.emplace(call.name);
        }
        gl.clear();
        return names;
    }

    /// The calls are the same either way, and a software driver would take minutes to run them all.
    void dispatch_only_while(const bool& enabled) {
        for (const char* name : {"glDispatchCompute", "glDispatchComputeIndirect"}) {
            gl.intercept(name, [&enabled](GlCall&, const RecordingLoader::Forward& forward) {
                if (enabled) forward();
            });
        }
    }
};

const std::set<std::string> none;

} // namespace

TEST_CASE_METHOD(FrameTest, "10,000 frames of changing counts compile, allocate, wait and leak nothing") {
    long live = 0;
    bool on_the_gpu = true;
    count_live_objects(live);
    dispatch_only_while(on_the_gpu);
    {
        Sorter sorter = recorded_sorter();
        REQUIRE(gl.unrecorded() == none);
        std::deque<Workload> workloads;
        for (const Kind& kind : all_kinds()) {
            REQUIRE_OK(workloads.emplace_back(sorter, kind).prepare());
        }
        CHECK(take_unfit_calls().count("glLinkProgram") == 1);
        const long live_when_prepared = live;

        std::mt19937 random(1);
        for (std::size_t frame = 0; frame < 10'000; ++frame) {
            const auto count = static_cast<std::uint32_t>(random() % (several_tiles + 1) >> random() % 12);
            Workload& workload = workloads[frame % workloads.size()];
            CAPTURE(frame, count);
            on_the_gpu = frame % 101 == 0;
            REQUIRE_OK(on_the_gpu ? workload.sort(count) : workload.sort_unchecked(count));
            REQUIRE(take_unfit_calls() == none);
            if (on_the_gpu) REQUIRE(workload.mistake() == std::string());
        }
        CHECK(live == live_when_prepared);
    }
    CHECK(live == 0);
}

TEST_CASE_METHOD(FrameTest, "a kind prepared before its buffers exist covers every bit range and count") {
    Options options;
    options.path = GENERATE(from_range(offered_paths()));
    options.debug_groups = true;
    options.record_timings = true;
    Sorter sorter = recorded_sorter(options);
    SortDesc desc;
    desc.keys = desc.values = future_buffer;
    desc.count = needs_passes;
    desc.end_bit = GENERATE(0U, 8U);
    REQUIRE_OK(sorter.prepare(desc));
    gl.clear();

    const Buffer keys(falling(needs_passes));
    const Buffer values(falling(needs_passes));
    desc.keys = keys.ref();
    desc.values = values.ref();
    for (const std::uint32_t end_bit : {0U, 1U, 8U, 9U, 24U, all_bits}) {
        for (const std::uint32_t count : {0U, 1U, 300U, 3'000U, 10'000U, several_tiles, needs_passes}) {
            CAPTURE(to_string(options.path), end_bit, count);
            desc.end_bit = end_bit;
            desc.count = count;
            CHECK_OK(sorter.sort(desc));
            CHECK(take_unfit_calls() == none);
        }
    }
    CHECK_SAME(keys.download(), rising(needs_passes));
    CHECK_SAME(values.download(), rising(needs_passes));
}

TEST_CASE_METHOD(FrameTest,
                 "a range that begins within a word is prepared too, and its copies keep the bindings") {
    Sorter sorter = recorded_sorter();
    SortDesc desc;
    desc.keys = {future_buffer.buffer, 1};
    desc.key_type = KeyType::u8;
    desc.count = 6;
    REQUIRE_OK(sorter.prepare(desc));
    const Buffer keys(Words{0x04050607, 0x00010203});
    const Buffer hosts(Words(1));
    desc.keys.buffer = keys.id();
    glBindBuffer(GL_COPY_READ_BUFFER, hosts.id());
    glBindBuffer(GL_COPY_WRITE_BUFFER, hosts.id());
    gl.clear();
    REQUIRE_OK(sorter.sort(desc));
    CHECK(take_unfit_calls().empty());
    CHECK(get_integer(GL_COPY_READ_BUFFER_BINDING) == static_cast<GLint>(hosts.id()));
    CHECK(get_integer(GL_COPY_WRITE_BUFFER_BINDING) == static_cast<GLint>(hosts.id()));
    CHECK(keys.download() == Words{0x03020107, 0x00060504});
}

TEST_CASE_METHOD(FrameTest, "preparing a smaller kind later does not undo a larger one") {
    Sorter sorter = recorded_sorter();
    Workload large(sorter, kinds::pairs, 100'000);
    Workload small(sorter, kinds::keys, 10);
    REQUIRE_OK(large.prepare());
    REQUIRE_OK(small.prepare());
    gl.clear();
    CHECK_OK(small.sort());
    CHECK_OK(large.sort());
    CHECK(take_unfit_calls() == none);
    CHECK(small.mistake() + large.mistake() == std::string());
}

// llvmpipe makes a program's machine code at its first dispatch, which takes about half a second.
TEST_CASE_METHOD(RecordedTest, "prepare dispatches every program that a sort with a user's GLSL will") {
    Sorter sorter = recorded_sorter();
    const auto take_programs = [this] {
        std::set<std::uint64_t> dispatched;
        std::uint64_t current = 0;
        for (const GlCall& call : calls_to({"glUseProgram", "glDispatchCompute"})) {
            if (call.name == "glUseProgram") current = call.args[0];
            if (call.name != "glUseProgram") dispatched.insert(current);
        }
        gl.clear();
        return dispatched;
    };
    Workload workload(sorter, GENERATE(as<Kind>{}, kinds::records, kinds::function));
    REQUIRE_OK(workload.prepare());
    const std::set<std::uint64_t> prepared = take_programs();
    CHECK_OK(workload.sort());
    CHECK(workload.mistake() == std::string());
    const std::set<std::uint64_t> used = take_programs();
    CHECK(std::includes(prepared.begin(), prepared.end(), used.begin(), used.end()));
}

TEST_CASE_METHOD(RecordedTest, "a sort asks once for each binding that it changes, and for no other") {
    Sorter sorter = recorded_sorter();
    for (const char* kind : {kinds::keys, kinds::gpu_count, kinds::records}) {
        CAPTURE(kind);
        Workload workload(sorter, kind, 100);
        REQUIRE_OK(workload.prepare());
        gl.clear();
        REQUIRE_OK(workload.sort());
        std::multiset<std::uint64_t> asked;
        for (const GlCall& call : calls_to({"glGetIntegerv"}))
            CHECK(asked.count(*asked.insert(call.args[0])) == 1);

        std::multiset<std::uint64_t> read;
        std::set<std::uint64_t> changed;
        for (const GlCall& call : calls_to({"glGetIntegeri_v", "glBindBufferRange", "glBindBufferBase"})) {
            if (call.args[0] == GL_SHADER_STORAGE_BUFFER_BINDING) read.insert(call.args[1]);
            if (call.args[0] == GL_SHADER_STORAGE_BUFFER) changed.insert(call.args[1]);
        }
        CHECK(read == std::multiset<std::uint64_t>(changed.begin(), changed.end()));
    }
}

TEST_CASE_METHOD(RecordedTest, "a small input takes one dispatch, and a narrower bit range takes fewer") {
    Sorter sorter = recorded_sorter();
    const Buffer keys(falling(needs_passes));
    const auto dispatches = [&](std::uint32_t count, std::uint32_t end_bit) {
        SortDesc desc = keys_in(keys);
        desc.count = count;
        desc.end_bit = end_bit;
        REQUIRE_OK(sorter.prepare(desc));
        gl.clear();
        REQUIRE_OK(sorter.sort(desc));
        return dispatch_count();
    };
    CHECK(dispatches(500, 32) == 1);
    CHECK(dispatches(needs_passes, 0) == 0);
    // All 32 bits are left out of the comparison, because they take the sample sort.
    CHECK(dispatches(needs_passes, 16) < dispatches(needs_passes, 24));
}

} // namespace glsort::test
