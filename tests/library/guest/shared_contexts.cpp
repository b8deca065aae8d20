// Contexts that share their objects, as a renderer's and its loader thread's do.
#include "host.hpp"

namespace glsort::test {
namespace {

support::ContextOptions sharing_with(const support::Context& other) {
    support::ContextOptions options;
    options.device = other.identity().address;
    options.shares_with = other.handle();
    return options;
}

} // namespace

TEST_CASE(
    "a sorter that was prepared in a sharing context sorts, times, and leaves the host's queries alone") {
    support::Context renderer;
    std::optional<Sorter> sorter;
    {
        const support::Context loader(sharing_with(renderer));
        Options options;
        options.record_timings = true;
        sorter = value_of(Sorter::create(loader.loader(), options));
        SortDesc desc;
        desc.keys = future_buffer;
        desc.count = 100;
        REQUIRE_OK(sorter->prepare(desc));
    }
    renderer.make_current();
    support::ErrorCollector errors;
    // These have the names that the sorter's queries had in the other context.
    std::array<GLuint, 4> queries{};
    glGenQueries(queries.size(), queries.data());
    for (const GLuint query : queries) {
        glBeginQuery(GL_ANY_SAMPLES_PASSED, query);
        glEndQuery(GL_ANY_SAMPLES_PASSED);
    }
    const Buffer keys(falling(100));
    CHECK_OK(sorter->sort(keys_in(keys)));
    CHECK_SAME(keys.download(), rising(100));
    glFinish();
    const bool has_timers =
        !renderer.identity().address.api.is_es || support::has_extension("GL_EXT_disjoint_timer_query");
    Timings timings;
    CHECK(sorter->poll_timings(timings) == has_timers);
    sorter.reset();
    for (const GLuint query : queries)
        CHECK(glIsQuery(query) == GL_TRUE);
    CHECK(errors.take().empty());
}

TEST_CASE_METHOD(RecordedTest, "a call that sets a sorter up completes its objects for sharing contexts") {
    const auto finishes = [this] {
        const std::size_t calls = calls_to({"glFinish"}).size();
        gl.clear();
        return calls;
    };
    Sorter sorter = recorded_sorter();
    CHECK(finishes() == 1);
    REQUIRE(sorter.create_comparator(number_comparator).ok());
    CHECK(finishes() == 1);
    Workload workload(sorter, kinds::keys);
    REQUIRE_OK(workload.prepare());
    CHECK(finishes() == 1);
    sorter.release_scratch();
    REQUIRE_OK(workload.prepare());
    CHECK(finishes() == 1);
    REQUIRE_OK(workload.prepare());
    CHECK(finishes() == 0);
}

TEST_CASE("a bound buffer that a sharing context has deleted stays bound") {
    const auto [target, binding] =
        GENERATE(table<GLenum, GLenum>({{GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING},
                                        {GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER_BINDING}}));
    const bool is_indexed = target == GL_SHADER_STORAGE_BUFFER;
    support::Context renderer;
    RecordingLoader gl(renderer.loader());
    Sorter sorter = value_of(Sorter::create(gl.loader()));
    const Buffer keys(falling(100));
    if (GENERATE(false, true)) REQUIRE_OK(sorter.prepare(keys_in(keys)));
    GLuint doomed = 0;
    glGenBuffers(1, &doomed);
    if (is_indexed) glBindBufferBase(target, 0, doomed);
    glBindBuffer(target, is_indexed ? 0 : doomed);
    glFinish();
    {
        const support::Context other(sharing_with(renderer));
        glDeleteBuffers(1, &doomed);
        glFinish();
    }
    renderer.make_current();
    support::ErrorCollector errors;
    const auto bound = [is_indexed, name = binding] {
        GLint buffer = get_integer(name);
        if (is_indexed) glGetIntegeri_v(name, 0, &buffer);
        return static_cast<GLuint>(buffer);
    };
    CAPTURE(is_indexed);
    gl.clear();
    const Status refusal = sorter.sort(keys_in(keys));
    CHECK(refusal.code() == StatusCode::invalid_gl_state);
    CHECK_THAT(refusal.message(), contains("deleted in another context"));
    CHECK(bound() == doomed);
    // NVIDIA's driver would give the free name to the next buffer.
    CHECK(gl.count("glGenBuffers") == 0);

    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, 0);
    glBindBuffer(target, 0);
    CHECK_OK(sorter.sort(keys_in(keys)));
    CHECK_SAME(keys.download(), rising(100));
    CHECK(errors.take().empty());
}

} // namespace glsort::test
