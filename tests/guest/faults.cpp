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
    for (const char* name : {"glNamedBufferStorage", "glNamedBufferData"}) {
        gl.intercept(name, [=](GlCall& call, const Forward& forward) {
            if (call.args[1] <= max_bytes) forward();
        });
    }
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
    SortDesc desc;
    desc.keys = keys.ref();
    desc.count = 3;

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
        fake_version(gl, 4, 4, "4.4.0 Vendor");
        found = "4.4";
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
        fake_version(gl, 3, 2, "OpenGL ES 3.2 Vendor");
        found = "ES 3.2";
    }
    const Result<Sorter> sorter = Sorter::create(gl.loader());
    CHECK(sorter.code() == StatusCode::unsupported);
    CHECK_THAT(sorter.message(), contains(found) && contains("4.5"));
    CHECK(calls_to({"glCreate", "glDispatch"}).empty());
}

TEST_CASE_METHOD(RecordedTest, "create accepts a later major version") {
    fake_version(gl, 5, 0, "5.0 Vendor");
    CHECK_OK(Sorter::create(gl.loader()).status());
}

TEST_CASE_METHOD(RecordedTest, "create names a function that the loader lacks") {
    gl.hide("glDispatchCompute");
    const Result<Sorter> sorter = Sorter::create(gl.loader());
    CHECK((sorter.code() == StatusCode::unsupported || sorter.code() == StatusCode::no_context));
    CHECK_THAT(sorter.message(), contains("glDispatchCompute"));
}

TEST_CASE_METHOD(RecordedTest, "a lost context is reported, and stays lost") {
    Sorter sorter = recorded_sorter();
    Workload workload(sorter, GENERATE(Kind::pairs, Kind::records, Kind::depth));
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
    const Kind kind = GENERATE(from_range(all_kinds));
    CAPTURE(to_string(kind));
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
        Workload workload(sorter, Kind::pairs);
        limit_allocations(gl, 0);
        const Status creation = Sorter::create(gl.loader()).status();
        CHECK((creation.ok() || creation.code() == StatusCode::out_of_memory));
        CHECK(workload.sort().code() == StatusCode::out_of_memory);
        CHECK(workload.untouched());

        limit_allocations(gl, UINT64_MAX);
        check_sorts(sorter, Kind::pairs);
        CHECK(needless_step_down(sorter) == std::string());
    }
    CHECK(live == 0);
}

} // namespace glsort::test
