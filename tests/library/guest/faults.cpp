// No context, an old one, a lost one and no memory: each gives a clear status and spares the caller's data.
#include "host.hpp"

namespace glsort::test {
namespace {

using Forward = RecordingLoader::Forward;

void fake_version(RecordingLoader& gl, GLint major, GLint minor, const char* text) {
    gl.intercept("glGetIntegerv", [=](GlCall& call, const Forward& forward) {
        forward();
        if (call.args[0] == GL_MAJOR_VERSION) *call.pointer<GLint>(1) = major;
        if (call.args[0] == GL_MINOR_VERSION) *call.pointer<GLint>(1) = minor;
    });
    gl.intercept("glGetString", [=](GlCall& call, const Forward& forward) {
        forward();
        if (call.args[0] == GL_VERSION) call.result = reinterpret_cast<std::uintptr_t>(text);
    });
}

/// As the specification has it: the reset is reported once, and every other command does nothing.
void lose_context(RecordingLoader& gl) {
    for (const std::string& name : gl.requested()) {
        gl.intercept(name, [](GlCall&, const Forward&) {});
    }
    gl.intercept("glGetGraphicsResetStatus", [reported = false](GlCall& call, const Forward&) mutable {
        call.result = std::exchange(reported, true) ? GL_NO_ERROR : GL_UNKNOWN_CONTEXT_RESET;
    });
}

/// Larger buffers keep a size of 0.
void limit_allocations(RecordingLoader& gl, std::uint64_t max_bytes) {
    gl.intercept("glBufferData", [=](GlCall& call, const Forward& forward) {
        if (call.args[1] <= max_bytes) forward();
    });
}

} // namespace

TEST_CASE("create refuses a loader that finds nothing") {
    Loader::Proc (*const null_function)(const char*) = nullptr;
    const auto finds_nothing = [](const char*) -> void* { return nullptr; };
    for (const Status& status : {Sorter::create(Loader{}).status(), Sorter::create(null_function).status(),
                                 Sorter::create(finds_nothing).status()}) {
        CHECK(status.code() == StatusCode::no_context);
        CHECK_THAT(status.message(), contains("loader"));
    }
}

TEST_CASE_METHOD(GpuTest, "create refuses when no context is current") {
    const Loader loader = shared_context().loader();
    shared_context().release();
    const Result<Sorter> sorter = Sorter::create(loader);
    CHECK(sorter.code() == StatusCode::no_context);
    CHECK_THAT(sorter.message(), contains("current"));
}

TEST_CASE_METHOD(GpuTest, "a sort with no context current is refused, and the sorter recovers") {
    Sorter& sorter = shared_sorter({Path::automatic});
    const Buffer keys(Words{3, 1, 2});
    SortDesc desc = keys_in(keys);

    shared_context().release();
    const Status status = sorter.sort(desc);
    shared_context();
    CHECK(status.code() == StatusCode::no_context);
    CHECK(keys.download() == Words{3, 1, 2});
    CHECK_OK(sorter.sort(desc));
    CHECK(keys.download() == Words{1, 2, 3});
}

TEST_CASE_METHOD(RecordedTest, "create refuses an old context, and names both versions") {
    std::string found;
    SECTION("one step too old") {
        fake_version(gl, 4, 2, "4.2.0 Vendor");
        found = "4.2";
    }
    SECTION("a greater minor version") {
        fake_version(gl, 3, 9, "3.9 Vendor");
        found = "3.9";
    }
    SECTION("without the newer functions") {
        fake_version(gl, 4, 1, "4.1 Metal");
        gl.hide("glDispatchCompute");
        gl.hide("glCreateBuffers");
        found = "4.1";
    }
    SECTION("OpenGL ES") {
        fake_version(gl, 3, 0, "OpenGL ES 3.0 Vendor");
        found = "ES 3.0";
    }
    const Result<Sorter> sorter = Sorter::create(gl.loader());
    CHECK(sorter.code() == StatusCode::unsupported);
    CHECK_THAT(sorter.message(), contains(found) && contains("4.3") && contains("ES 3.1"));
    CHECK(calls_to({"glCreate", "glDispatch"}).empty());
}

TEST_CASE_METHOD(RecordedTest, "create accepts a later major version") {
    if (support::context_is_es()) {
        fake_version(gl, 4, 0, "OpenGL ES 4.0 Vendor");
        // The real context may be too old for these.
        for (const char* name : {"glGetGraphicsResetStatus", "glObjectLabel"}) {
            gl.intercept(name, [](GlCall&, const Forward&) {});
        }
    } else {
        fake_version(gl, 5, 0, "5.0 Vendor");
    }
    CHECK_OK(Sorter::create(gl.loader()).status());
}

TEST_CASE_METHOD(RecordedTest, "the oldest context, with no extension, is asked for nothing that it lacks") {
    const bool is_es = support::context_is_es();
    gl.intercept("glGetString", [=](GlCall& call, const Forward& forward) {
        forward();
        if (call.args[0] == GL_VERSION)
            call.result = reinterpret_cast<std::uintptr_t>(is_es ? "OpenGL ES 3.1" : "4.3");
    });
    gl.intercept("glGetStringi", [](GlCall&, const Forward&) {});
    gl.hide("glGetGraphicsResetStatus");
    for (const char* name : {"glObjectLabel", "glPushDebugGroup", "glQueryCounter"}) {
        if (is_es) gl.hide(name);
    }
    Log log;
    Options options;
    log.listen(options);
    options.debug_groups = options.record_timings = true;
    Sorter sorter = recorded_sorter(options);
    check_sorts(sorter, kinds::pairs, 100);
    check_sorts(sorter, kinds::records, 100);
    glFinish();
    Timings timings;
    CHECK(sorter.poll_timings(timings) == !is_es);
    CHECK(contains("no timings").match(log.at(LogLevel::warning).at(0)) == is_es);
}

TEST_CASE_METHOD(RecordedTest, "create refuses a device that is too small, with its numbers") {
    const auto [limit, value, text] = GENERATE(
        table<GLenum, GLint, std::string>({{GL_MAX_COMPUTE_WORK_GROUP_INVOCATIONS, 64, "64 invocations"},
                                           {GL_MAX_COMPUTE_SHARED_MEMORY_SIZE, 16380, "16380 bytes"},
                                           {GL_MAX_COMPUTE_SHADER_STORAGE_BLOCKS, 4, "4 storage blocks"},
                                           {GL_MAX_SHADER_STORAGE_BUFFER_BINDINGS, 7, "7 storage blocks"}}));
    gl.intercept("glGetIntegerv", [limit = limit, value = value](GlCall& call, const Forward& forward) {
        forward();
        if (call.args[0] == limit) *call.pointer<GLint>(1) = value;
    });
    const Result<Sorter> sorter = Sorter::create(gl.loader());
    CHECK(sorter.code() == StatusCode::unsupported);
    CHECK_THAT(sorter.message(), contains(text) && contains("needs 128 invocations, 16384 bytes"));
}

TEST_CASE_METHOD(RecordedTest, "every active storage block has a buffer, and no kernel has more than 8") {
    const auto check_blocks = [](GlCall&, const Forward& forward) {
        const auto program = static_cast<GLuint>(get_integer(GL_CURRENT_PROGRAM));
        GLint blocks = 0;
        glGetProgramInterfaceiv(program, GL_SHADER_STORAGE_BLOCK, GL_ACTIVE_RESOURCES, &blocks);
        CHECK((blocks >= 1 && blocks <= 8));
        for (GLuint block = 0; block < static_cast<GLuint>(blocks); ++block) {
            const GLenum property = GL_BUFFER_BINDING;
            GLint binding = 0;
            GLint buffer = 0;
            glGetProgramResourceiv(program, GL_SHADER_STORAGE_BLOCK, block, 1, &property, 1, nullptr,
                                   &binding);
            glGetIntegeri_v(GL_SHADER_STORAGE_BUFFER_BINDING, static_cast<GLuint>(binding), &buffer);
            CHECK(buffer != 0);
        }
        forward();
    };
    gl.intercept("glDispatchCompute", check_blocks);
    gl.intercept("glDispatchComputeIndirect", check_blocks);
    Sorter sorter = recorded_sorter();
    for (const Kind& kind : all_kinds())
        check_sorts(sorter, kind);
}

TEST_CASE_METHOD(RecordedTest, "create names a function that the loader lacks") {
    gl.hide("glDispatchCompute");
    const Result<Sorter> sorter = Sorter::create(gl.loader());
    CHECK((sorter.code() == StatusCode::unsupported || sorter.code() == StatusCode::no_context));
    CHECK_THAT(sorter.message(), contains("glDispatchCompute"));
}

TEST_CASE_METHOD(RecordedTest, "a lost context is reported, and stays lost") {
    Sorter sorter = recorded_sorter();
    Workload workload(sorter, GENERATE(as<Kind>{}, kinds::pairs, kinds::records, kinds::depth));
    REQUIRE_OK(workload.prepare());
    lose_context(gl);
    gl.clear();

    for (const Status& status :
         {workload.sort(), workload.sort(), workload.prepare(),
          sorter
              .create_comparator(
                  {"struct Record { int a; }; bool less(Record a, Record b) { return true; }", 4})
              .status()}) {
        CHECK(status.code() == StatusCode::context_lost);
        CHECK_THAT(status.message(), contains("abandon"));
    }
    CHECK(dispatch_count() == 0);
    CHECK(workload.untouched());
    // The context is really still there, so the sorter can give its objects back.
    gl.stop_intercepting();
}

TEST_CASE_METHOD(RecordedTest, "a failed allocation is reported, and the sorter works on") {
    constexpr std::uint32_t too_many = 600'000;
    // The other kinds take little scratch or none.
    const Kind kind = GENERATE(as<Kind>{}, kinds::keys, kinds::pairs, kinds::gpu_count, kinds::segments,
                               kinds::records, kinds::depth, "--function stored");
    CAPTURE(kind);
    Sorter sorter = recorded_sorter();
    check_sorts(sorter, kind);

    limit_allocations(gl, std::uint64_t{2} * too_many);
    Workload workload(sorter, kind, too_many);
    for (const Status& status : {workload.prepare(), workload.sort()}) {
        CHECK(status.code() == StatusCode::out_of_memory);
        CHECK_THAT(status.message(), contains("scratch") && contains("bytes"));
    }
    CHECK(workload.untouched());
    check_sorts(sorter, kind);
    CHECK(needless_step_down(sorter) == std::string());
}

TEST_CASE_METHOD(RecordedTest, "having no memory at all costs no fast path and leaks nothing") {
    long live = 0;
    count_live_objects(live);
    {
        Sorter sorter = recorded_sorter();
        Workload workload(sorter, kinds::pairs);
        limit_allocations(gl, 0);
        const Status creation = Sorter::create(gl.loader()).status();
        CHECK((creation.ok() || creation.code() == StatusCode::out_of_memory));
        CHECK(workload.sort().code() == StatusCode::out_of_memory);
        CHECK(workload.untouched());

        limit_allocations(gl, UINT64_MAX);
        check_sorts(sorter, kinds::pairs);
        CHECK(needless_step_down(sorter) == std::string());
    }
    CHECK(live == 0);
}

} // namespace glsort::test
