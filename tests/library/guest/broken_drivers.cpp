// Whatever a driver leaves out, a sort is right, or it fails and the caller's data is as it was.
#include "host.hpp"

namespace glsort::test {
namespace {

using Forward = RecordingLoader::Forward;

/// Without their bindings or uniforms, kernels stray.
support::ContextOptions with_robust_access() {
    support::ContextOptions options;
    options.device = shared_context().identity().address;
    options.robust_access = true;
    return options;
}

class BrokenDriverTest : public RecordedTest {
protected:
    /// The kinds that were refused. Each has a sorter of its own.
    std::vector<Kind> refused_kinds(Path path, const std::vector<Kind>& tried, std::uint32_t count) {
        std::vector<Kind> refused;
        for (const Kind& kind : tried) {
            CAPTURE(to_string(path), kind, count);
            if (!sorts(path, kind, count)) refused.push_back(kind);
        }
        // A missing call makes later ones wrong.
        take_gl_errors();
        return refused;
    }

    Status last_failure;

private:
    bool sorts(Path path, const Kind& kind, std::uint32_t count) {
        Options options;
        options.path = path;
        Result<Sorter> sorter = Sorter::create(gl.loader(), options);
        if (!sorter) return false;
        Workload workload(*sorter, kind, count);
        const Status status = workload.sort();
        if (status) {
            CHECK(workload.mistake() == std::string());
        } else {
            CHECK(workload.untouched());
            last_failure = status;
        }
        return status.ok();
    }

    support::Context context_{with_robust_access()};
};

} // namespace

TEST_CASE("no call that a driver drops leads to ok with wrong bytes", "[broken]") {
    std::set<std::string> names;
    {
        RecordingLoader listener(shared_context().loader());
        REQUIRE_OK(Sorter::create(listener.loader()).status());
        names = listener.requested();
    }
    struct Dropping : BrokenDriverTest {
        bool refuses_without(const std::string& name) {
            gl.intercept(name, [](GlCall&, const Forward&) {});
            return !refused_kinds(Path::portable, {kinds::segments, kinds::records}, 100).empty();
        }
    };
    std::set<std::string> missed;
    for (const std::string& name : names) {
        CAPTURE(name);
        if (Dropping().refuses_without(name)) missed.insert(name);
    }
    for (const char* name : {"glDispatchCompute", "glDispatchComputeIndirect", "glUniform4uiv",
                             "glUseProgram", "glBindBufferRange", "glBindBufferBase", "glBindBuffer"}) {
        CAPTURE(name);
        CHECK(missed.count(name) == 1);
    }
    CHECK(missed.count("glDeleteBuffers") == 0);
}

TEST_CASE_METHOD(BrokenDriverTest, "without dispatches, every kind of sort is refused", "[broken]") {
    gl.intercept("glDispatchCompute", [](GlCall&, const Forward&) {});
    const Kind kind = GENERATE(from_range(all_kinds()));

    for (const std::uint32_t count : {100U, several_tiles}) {
        CHECK(refused_kinds(Path::portable, {kind}, count).size() == 1);
        CHECK_THAT(last_failure.message(), contains("the driver drops dispatches"));
    }
}

TEST_CASE_METHOD(BrokenDriverTest,
                 "a driver that drops only some dispatches or uniforms gives no wrong bytes", "[broken]") {
    std::size_t dropped = 0;
    SECTION("indirect dispatches") {
        gl.intercept("glDispatchComputeIndirect", [&](GlCall&, const Forward&) { ++dropped; });
    }
    SECTION("long arrays of uniforms") {
        gl.intercept("glUniform4uiv", [&](GlCall& call, const Forward& forward) {
            if (call.args[1] <= 8) return forward();
            ++dropped;
        });
    }
    const std::vector<Kind> tried{kinds::pairs, kinds::gpu_count, kinds::segments, kinds::records,
                                  kinds::depth};
    CHECK_FALSE(refused_kinds(Path::portable, tried, several_tiles).empty());
    CHECK(last_failure.code() == StatusCode::self_check_failed);
    CHECK(dropped != 0);
}

} // namespace glsort::test
