// States that a host may be in when it sorts: pending errors, mappings, queries and transform feedback.
#include "host.hpp"

#include <algorithm>

namespace glsort::test {
namespace {

Buffer immutable_buffer(const Words& words, GLbitfield flags) {
    Buffer buffer(words);
    glNamedBufferStorage(buffer.id(), static_cast<GLsizeiptr>(buffer.size()), words.data(), flags);
    return buffer;
}

void wait_on_a_fence() {
    constexpr GLuint64 one_minute = 60'000'000'000;
    GLsync fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    const GLenum result = glClientWaitSync(fence, GL_SYNC_FLUSH_COMMANDS_BIT, one_minute);
    glDeleteSync(fence);
    REQUIRE((result == GL_ALREADY_SIGNALED || result == GL_CONDITION_SATISFIED));
}

} // namespace

TEST_CASE_METHOD(RecordedTest, "the host's pending GL error neither fails a sort nor is taken") {
    glEnable(GL_TRIANGLES);
    Sorter sorter = recorded_sorter();
    for (const Kind& kind : all_kinds()) {
        check_sorts(sorter, kind);
    }
    CHECK(gl.requested().count("glGetError") == 0);
    CHECK(glGetError() == GL_INVALID_ENUM);
    // What is left is the debug message of the host's own mistake.
    CHECK(take_gl_errors().size() <= 1);
}

TEST_CASE_METHOD(GpuTest, "a persistently mapped buffer is sorted, and read after a fence") {
    const GLbitfield coherence = GENERATE(GLbitfield{0}, GLbitfield{GL_MAP_COHERENT_BIT});
    const std::uint32_t count = GENERATE(100U, several_tiles);
    const GLbitfield access = GL_MAP_READ_BIT | GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | coherence;
    const Buffer keys = immutable_buffer(Words(count), access);
    const auto size = static_cast<GLsizeiptr>(keys.size());
    const GLbitfield flushing = coherence == 0 ? GL_MAP_FLUSH_EXPLICIT_BIT : 0;
    auto* mapped = static_cast<std::uint32_t*>(glMapNamedBufferRange(keys.id(), 0, size, access | flushing));
    REQUIRE(mapped != nullptr);

    const Words input = falling(count);
    std::copy(input.begin(), input.end(), mapped);
    if (flushing != 0) glFlushMappedNamedBufferRange(keys.id(), 0, size);
    CHECK_OK(shared_sorter({Path::automatic}).sort(keys_in(keys)));
    wait_on_a_fence();
    CHECK_SAME(Words(mapped, mapped + count), rising(count));
}

TEST_CASE_METHOD(GpuTest, "keys and scratch may be in storage that the CPU cannot write") {
    Sorter& sorter = shared_sorter({Path::automatic});
    const Buffer keys = immutable_buffer(falling(several_tiles), 0);
    SortDesc desc = keys_in(keys);
    const Buffer scratch = immutable_buffer(Words(value_of(sorter.scratch_size(desc)) / 4), 0);
    desc.scratch = scratch.ref();
    CHECK_OK(sorter.sort(desc));
    CHECK_SAME(keys.download(), rising(several_tiles));
}

TEST_CASE_METHOD(GpuTest, "transform feedback is refused while it runs, and accepted while paused") {
    Sorter& sorter = shared_sorter({Path::automatic});
    Workload workload(sorter, GENERATE(as<Kind>{}, kinds::pairs, kinds::records, kinds::depth));
    const Buffer points(Words{7, 8, 9});
    const PointCapture capture(points, points);

    capture.begin();
    glDrawArrays(GL_POINTS, 0, 1);
    const Status refusal = workload.sort();
    CHECK(refusal.code() == StatusCode::invalid_gl_state);
    CHECK_THAT(refusal.message(), contains("transform feedback"));
    CHECK(workload.untouched());

    glPauseTransformFeedback();
    CHECK_OK(workload.sort());
    CHECK(workload.mistake() == std::string());
    glResumeTransformFeedback();
    glDrawArrays(GL_POINTS, 1, 2);
    CHECK(capture.end() == Words{7, 8, 9});
}

TEST_CASE_METHOD(GpuTest, "create and prepare raise no GL error during transform feedback") {
    Sorter sorter = make_sorter();
    Workload workload(sorter, kinds::pairs);
    const Buffer points(Words{7});
    const PointCapture capture(points, points);
    capture.begin();
    for (const Status& status : {Sorter::create(shared_context().loader()).status(), workload.prepare()}) {
        INFO(outcome(status));
        CHECK((status.ok() || status.code() == StatusCode::invalid_gl_state));
    }
    CHECK(capture.end().empty());
    // The host's state is no reason to give up a fast path.
    check_sorts(sorter, kinds::pairs);
    CHECK(needless_step_down(sorter) == std::string());
}

TEST_CASE_METHOD(GpuTest, "a current program that is pending deletion is refused, and survives") {
    Workload workload(shared_sorter({Path::automatic}),
                      GENERATE(as<Kind>{}, kinds::pairs, kinds::records, kinds::depth));
    const Program program(GL_COMPUTE_SHADER, "layout(local_size_x = 1) in;\nvoid main() {}\n");
    glUseProgram(program.id());
    glDeleteProgram(program.id());

    const Status refusal = workload.sort();
    CHECK(refusal.code() == StatusCode::invalid_gl_state);
    CHECK_THAT(refusal.message(), contains("program " + std::to_string(program.id())));
    CHECK(workload.untouched());

    const Status creation = Sorter::create(shared_context().loader()).status();
    CHECK((creation.ok() || creation.code() == StatusCode::invalid_gl_state));
    CHECK(get_integer(GL_CURRENT_PROGRAM) == static_cast<GLint>(program.id()));
}

TEST_CASE_METHOD(GpuTest, "the host's subroutine uniforms keep their values") {
    if (support::context_is_es()) return report_skip("OpenGL ES has no subroutines");
    const char* source = "#version 430\nsubroutine float Shade();\n"
                         "layout(index = 0) subroutine(Shade) float dark() { return 0.0; }\n"
                         "layout(index = 1) subroutine(Shade) float light() { return 1.0; }\n"
                         "subroutine uniform Shade shade;\nvoid main() { gl_Position = vec4(shade()); }\n";
    const GLuint program = glCreateShaderProgramv(GL_VERTEX_SHADER, 1, &source);
    GLuint pipeline = 0;
    glGenProgramPipelines(1, &pipeline);
    glUseProgramStages(pipeline, GL_VERTEX_SHADER_BIT, program);
    const Buffer keys(falling(100));
    for (const bool in_pipeline : {false, true}) {
        for (const GLuint chosen : {0U, 1U}) {
            CAPTURE(in_pipeline, chosen);
            glUseProgram(in_pipeline ? 0 : program);
            glBindProgramPipeline(in_pipeline ? pipeline : 0);
            glUniformSubroutinesuiv(GL_VERTEX_SHADER, 1, &chosen);
            CHECK_OK(shared_sorter({Path::automatic}).sort(keys_in(keys)));
            GLuint found = 2;
            glGetUniformSubroutineuiv(GL_VERTEX_SHADER, 0, &found);
            CHECK(found == chosen);
        }
    }
    glDeleteProgramPipelines(1, &pipeline);
    glDeleteProgram(program);
}

TEST_CASE_METHOD(RecordedTest, "timings leave the host's timer query and query buffer alone") {
    if (!support::has_extension("GL_ARB_query_buffer_object"))
        return report_skip("there are no query buffers");
    Options options;
    options.record_timings = true;
    Sorter sorter = recorded_sorter(options);
    // With this bound, glGetQueryObject takes its pointer for an offset into the buffer.
    const Buffer query_results(rising(16));
    glBindBuffer(GL_QUERY_BUFFER, query_results.id());
    GLuint query = 0;
    glGenQueries(1, &query);
    glBeginQuery(GL_TIME_ELAPSED, query);
    check_sorts(sorter, kinds::pairs);
    glEndQuery(GL_TIME_ELAPSED);
    glFinish();

    Timings timings;
    CHECK(sorter.poll_timings(timings));
    CHECK(get_integer(GL_QUERY_BUFFER_BINDING) == static_cast<GLint>(query_results.id()));
    CHECK(query_results.download() == rising(16));
    glDeleteQueries(1, &query);
}

} // namespace glsort::test
