// Conditional rendering may discard a sort. In a NO_WAIT mode it may begin to do so at any dispatch.
#include "host.hpp"

namespace glsort::test {

TEST_CASE_METHOD(GpuTest,
                 "a first sort that conditional rendering discards is refused, and harms no later one") {
    if (support::context_is_es()) return report_skip("OpenGL ES has no conditional rendering");
    Sorter sorter = make_sorter();
    const Buffer keys(falling(100));
    GLuint query = 0;
    glGenQueries(1, &query);
    glBeginQuery(GL_SAMPLES_PASSED, query);
    glEndQuery(GL_SAMPLES_PASSED);
    glBeginConditionalRender(query, GL_QUERY_WAIT);
    const Status status = sorter.sort(keys_in(keys));
    glEndConditionalRender();
    glDeleteQueries(1, &query);
    // Some drivers run dispatches whatever the condition.
    if (!status) {
        CHECK(status.code() == StatusCode::invalid_gl_state);
        CHECK_THAT(status.message(), contains("conditional rendering"));
    }
    CHECK_SAME(keys.download(), status ? rising(100) : falling(100));
    CHECK_OK(sorter.sort(keys_in(keys)));
    CHECK_SAME(keys.download(), rising(100));
    CHECK(needless_step_down(sorter) == std::string());
}

TEST_CASE_METHOD(RecordedTest, "a sort that is discarded from any dispatch on harms no later one") {
    // These kinds keep counters from one sort to the next. Under the limit, their steps are split.
    const auto [kind, count, max_groups] = GENERATE(table<Kind, std::uint32_t, std::uint32_t>({
        {"--key u16", 40'000, 65'535},
        {"--key u8", 40'000, 65'535},
        {"--key u16", 40'000, 4},
        {"--outputs keys --limit 100", 140'000, 4},
        {"--bits 0:16", needs_passes, 4},
    }));
    detail::Hooks hooks;
    hooks.edit_device = [most = max_groups](detail::Device& device) { device.max_groups = most; };
    Sorter sorter = value_of(detail::create_sorter(gl.loader(), {}, hooks));
    Workload workload(sorter, kind, count);
    REQUIRE_OK(workload.sort());

    std::size_t issued = 0;
    std::size_t allowed = 0;
    for (const char* name : {"glDispatchCompute", "glDispatchComputeIndirect"}) {
        gl.intercept(name, [&](GlCall&, const RecordingLoader::Forward& forward) {
            if (issued++ < allowed) forward();
        });
    }
    const auto sort_for = [&](std::size_t dispatches) {
        issued = 0;
        allowed = dispatches;
        CHECK_OK(workload.sort());
    };
    for (const std::size_t first : {1U, 2U, 3U}) {
        CAPTURE(kind, first);
        sort_for(first);
        sort_for(first - 1);
        sort_for(SIZE_MAX);
        CHECK(workload.mistake() == std::string());
    }
}

} // namespace glsort::test
