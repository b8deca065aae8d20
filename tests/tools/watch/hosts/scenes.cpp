// The program that the tests watch. It exits with 1 if it notices the layer.
//
//     glsort_watch_host shader SOURCE...   dispatches 3x2 groups of these strings, and prints what they left
//     glsort_watch_host binary SOURCE      the same, from the program's binary
//     glsort_watch_host counted SOURCE     the same, and prints how many invocations a query counted
//     glsort_watch_host uses right|wrong   uses results in each way, after the right bit or after all others
//     glsort_watch_host frames SOURCE      shows 10 frames, with one dispatch in each
//     glsort_watch_host SETUP SOURCE       dispatches 4 groups on what setups.cpp binds, also as ES
#include "scenes.hpp"

#include "common/gl/context.hpp"
#include "common/gl/error_collector.hpp"

#include <algorithm>
#include <array>
#include <iostream>
#include <numeric>

namespace glsort::scenes {
namespace {

GLuint from_binary(GLuint original) {
    std::vector<char> binary(1 << 22);
    GLsizei length = 0;
    GLenum format = 0;
    glGetProgramBinary(original, static_cast<GLsizei>(binary.size()), &length, &format, binary.data());
    const GLuint program = glCreateProgram();
    glProgramBinary(program, format, binary.data(), length);
    return program;
}

Words rising(std::size_t count) {
    Words words(count);
    std::iota(words.begin(), words.end(), 0);
    return words;
}

std::vector<GLint64> bound_state() {
    std::vector<GLint64> state;
    for (const GLenum what :
         Words{GL_CURRENT_PROGRAM, GL_SHADER_STORAGE_BUFFER_BINDING, GL_COPY_READ_BUFFER_BINDING,
               GL_COPY_WRITE_BUFFER_BINDING, GL_DEBUG_OUTPUT, GL_ACTIVE_TEXTURE, GL_TEXTURE_BINDING_2D})
        glGetInteger64v(what, &state.emplace_back());
    GLint bindings = 0;
    glGetIntegerv(GL_MAX_SHADER_STORAGE_BUFFER_BINDINGS, &bindings);
    for (GLuint index = 0; index < static_cast<GLuint>(bindings); ++index) {
        for (const GLenum what : Words{GL_SHADER_STORAGE_BUFFER_BINDING, GL_SHADER_STORAGE_BUFFER_START,
                                       GL_SHADER_STORAGE_BUFFER_SIZE})
            glGetInteger64i_v(what, index, &state.emplace_back());
    }
    glGetInteger64i_v(GL_ATOMIC_COUNTER_BUFFER_BINDING, 0, &state.emplace_back());
    return state;
}

/// Storage binding 0 has the words 0 to 1023, and binding 1 the words 64 to 127 of another such buffer.
void run_shader(GLuint program) {
    const std::array buffers{Buffer(rising(1024)), Buffer(rising(1024)), Buffer(rising(64)),
                             Buffer(Words(2))};
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffers[0].id());
    glBindBufferRange(GL_SHADER_STORAGE_BUFFER, 1, buffers[1].id(), 256, 256);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, buffers[2].id());
    glBindBufferBase(GL_ATOMIC_COUNTER_BUFFER, 0, buffers[3].id());
    glUseProgram(program);
    glUniform1ui(glGetUniformLocation(program, "seven"), 7);
    glUniform2i(glGetUniformLocation(program, "lights[1].place"), 10, 20);
    const std::array<float, 6> matrix{100, 200, 300, 400, 500, 600};
    glUniformMatrix2x3fv(glGetUniformLocation(program, "matrix"), 1, GL_FALSE, matrix.data());
    if (const GLuint block = glGetProgramResourceIndex(program, GL_SHADER_STORAGE_BLOCK, "Rebound");
        block != GL_INVALID_INDEX)
        glShaderStorageBlockBinding(program, block, 1);

    dispatch_scene(program, 3, 2);
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    for (const Buffer& buffer : buffers) {
        const Words words = buffer.download();
        std::cout << std::accumulate(words.begin(), words.end(), 0U) << ' ';
    }
}

void count_invocations(GLuint program) {
    constexpr GLenum compute_shader_invocations = 0x82F5;
    GLuint query = 0;
    GLuint count = 0;
    glGenQueries(1, &query);
    glBeginQuery(compute_shader_invocations, query);
    run_shader(program);
    glEndQuery(compute_shader_invocations);
    glGetQueryObjectuiv(query, GL_QUERY_RESULT, &count);
    std::cout << count << " invocations";
}

/// Its swaps fail for want of a window, which does not matter to the count.
void show_frames(GLuint program, const support::Context& context) {
    const auto swap = reinterpret_cast<unsigned (*)(void*, void*)>(context.get_proc("eglSwapBuffers"));
    for (int frame = 0; frame < 10; ++frame) {
        run_setup("plain", program);
        swap(nullptr, nullptr);
    }
}

void run(const std::string& scene, const Strings& arguments, const support::Context& context) {
    if (scene == "uses") return run_uses(arguments.at(0) == std::string("right"));
    const GLuint program = make_program(GL_COMPUTE_SHADER, arguments);
    if (scene == "counted") return count_invocations(program);
    if (scene == "frames") return show_frames(program, context);
    if (scene != "shader" && scene != "binary") return run_setup(scene, program);
    run_shader(scene == "binary" ? from_binary(program) : program);
}

} // namespace

GLuint make_program(GLenum stage, const Strings& strings) {
    const GLuint program =
        glCreateShaderProgramv(stage, static_cast<GLsizei>(strings.size()), strings.data());
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    std::array<char, 4096> log{};
    glGetProgramInfoLog(program, log.size(), nullptr, log.data());
    if (linked == 0) throw std::runtime_error(log.data());
    return program;
}

void dispatch_scene(GLuint program, GLuint columns, GLuint rows) {
    glObjectLabel(GL_PROGRAM, program, -1, "scene");
    glUseProgram(program);
    const std::vector<GLint64> before = bound_state();
    glDispatchCompute(columns, rows, 1);
    const std::vector<GLint64> after = bound_state();
    if (const auto [was, is] = std::mismatch(before.begin(), before.end(), after.begin());
        was != before.end())
        throw std::runtime_error("state " + std::to_string(was - before.begin()) + " changed from " +
                                 std::to_string(*was) + " to " + std::to_string(*is));
}

} // namespace glsort::scenes

int main(int argc, char** argv) {
    if (argc < 3) return 2;
    try {
        glsort::support::ContextOptions options;
        options.debug = true;
        const glsort::support::Context context(options);
        glsort::support::ErrorCollector errors;
        glsort::scenes::run(argv[1], {argv + 2, argv + argc}, context);
        for (const std::string& error : errors.take())
            throw std::runtime_error(error);
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
