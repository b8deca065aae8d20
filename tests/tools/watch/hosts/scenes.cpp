// The program that the tests watch. It exits with 1 if it notices the layer.
//
//     glsort_watch_host shader SOURCE...   dispatches 3x2 groups of these strings, and prints what they left
//     glsort_watch_host binary SOURCE      the same, from the program's binary
//     glsort_watch_host counted SOURCE     the same, and prints how many invocations a query counted
//     glsort_watch_host uses right|wrong   uses results in each way, after the right bit or after all others
#include "common/gl/buffer.hpp"
#include "common/gl/context.hpp"
#include "common/gl/error_collector.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <iostream>
#include <numeric>

namespace {

using glsort::support::Buffer;
using Words = std::vector<GLuint>;
using Strings = std::vector<const char*>;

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
               GL_COPY_WRITE_BUFFER_BINDING, GL_DEBUG_OUTPUT})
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
    glObjectLabel(GL_PROGRAM, program, -1, "scene");
    glUseProgram(program);
    glUniform1ui(glGetUniformLocation(program, "seven"), 7);
    glUniform2i(glGetUniformLocation(program, "lights[1].place"), 10, 20);
    const std::array<float, 6> matrix{100, 200, 300, 400, 500, 600};
    glUniformMatrix2x3fv(glGetUniformLocation(program, "matrix"), 1, GL_FALSE, matrix.data());
    if (const GLuint block = glGetProgramResourceIndex(program, GL_SHADER_STORAGE_BLOCK, "Rebound");
        block != GL_INVALID_INDEX)
        glShaderStorageBlockBinding(program, block, 1);

    const std::vector<GLint64> before = bound_state();
    glDispatchCompute(3, 2, 1);
    const std::vector<GLint64> after = bound_state();
    if (const auto [was, is] = std::mismatch(before.begin(), before.end(), after.begin());
        was != before.end())
        throw std::runtime_error("state " + std::to_string(was - before.begin()) + " changed from " +
                                 std::to_string(*was) + " to " + std::to_string(*is));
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

GLuint compute(const std::string& declaration, const std::string& statement) {
    const std::string source = "#version 450\nlayout(local_size_x = 1) in;\n"
                               "layout(std430, binding = 1) buffer Out { uint result; };\n" +
                               declaration + "\nvoid main() { " + statement + "; }\n";
    return make_program(GL_COMPUTE_SHADER, {source.c_str()});
}

void dispatch(GLuint program) {
    glUseProgram(program);
    glDispatchCompute(1, 1, 1);
}

/// A draw of points that reads attribute 0 from `vertices`, with no picture.
void prepare_draw(GLuint vertices, GLuint indices) {
    GLuint name = 0;
    glCreateFramebuffers(1, &name);
    glNamedFramebufferParameteri(name, GL_FRAMEBUFFER_DEFAULT_WIDTH, 1);
    glNamedFramebufferParameteri(name, GL_FRAMEBUFFER_DEFAULT_HEIGHT, 1);
    glBindFramebuffer(GL_FRAMEBUFFER, name);
    glEnable(GL_RASTERIZER_DISCARD);
    glCreateVertexArrays(1, &name);
    glBindVertexArray(name);
    glBindVertexBuffer(0, vertices, 0, 16);
    glEnableVertexAttribArray(0);
    glVertexArrayElementBuffer(name, indices);
    static const GLuint program = make_program(
        GL_VERTEX_SHADER, {"#version 450\n"
                           "layout(location = 0) in vec4 place;\nout gl_PerVertex { vec4 gl_Position; };\n"
                           "void main() { gl_Position = place; }\n"});
    glUseProgram(program);
}

void run_uses(bool right_bit) {
    const Buffer written(Words(64));
    const Buffer other(Words(64));
    GLuint texture = 0;
    glCreateTextures(GL_TEXTURE_2D, 1, &texture);
    glTextureStorage2D(texture, 1, GL_R32UI, 1, 1);
    glTextureParameteri(texture, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTextureParameteri(texture, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glBindTextureUnit(0, texture);
    glBindImageTexture(0, texture, 0, GL_FALSE, 0, GL_READ_WRITE, GL_R32UI);
    for (const GLenum target : Words{GL_SHADER_STORAGE_BUFFER, GL_UNIFORM_BUFFER, GL_ATOMIC_COUNTER_BUFFER})
        glBindBufferBase(target, 0, written.id());
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, other.id());
    glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, written.id());
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, written.id());

    const std::string storage = "layout(std430, binding = 0) buffer Written { uint words[]; };";
    const std::string image = "layout(r32ui, binding = 0) uniform uimage2D image;";
    const GLuint writer = compute(storage + image, "words[0] = 0u; imageStore(image, ivec2(0), uvec4(1u))");
    const auto use = [&](GLbitfield bit, const std::function<void()>& action) {
        dispatch(writer);
        glMemoryBarrier(right_bit ? bit : 0x3FEF & ~bit);
        action();
        glMemoryBarrier(GL_ALL_BARRIER_BITS);
    };
    const auto read_in_shader = [&](GLbitfield bit, const std::string& declaration,
                                    const std::string& value) {
        use(bit, [&] { dispatch(compute(declaration, "result = " + value)); });
    };
    const auto draw = [&](GLbitfield bit, GLuint vertices, GLuint indices,
                          const std::function<void()>& call) {
        use(bit, [&] {
            prepare_draw(vertices, indices);
            call();
        });
    };
    GLuint word = 0;
    read_in_shader(GL_SHADER_STORAGE_BARRIER_BIT, storage, "words[0]");
    read_in_shader(GL_UNIFORM_BARRIER_BIT, "layout(std140, binding = 0) uniform U { uint word; };", "word");
    read_in_shader(GL_ATOMIC_COUNTER_BARRIER_BIT, "layout(binding = 0) uniform atomic_uint n;",
                   "atomicCounter(n)");
    read_in_shader(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT, image, "imageLoad(image, ivec2(0)).x");
    read_in_shader(GL_TEXTURE_FETCH_BARRIER_BIT, "uniform usampler2D map;", "texelFetch(map, ivec2(0), 0).x");
    use(GL_COMMAND_BARRIER_BIT, [] { glDispatchComputeIndirect(0); });
    use(GL_BUFFER_UPDATE_BARRIER_BIT, [&] { glGetNamedBufferSubData(written.id(), 0, 4, &word); });
    use(GL_BUFFER_UPDATE_BARRIER_BIT, [&] { glCopyNamedBufferSubData(written.id(), other.id(), 0, 4, 4); });
    use(GL_BUFFER_UPDATE_BARRIER_BIT, [&] {
        glMapNamedBufferRange(written.id(), 0, 4, GL_MAP_READ_BIT);
        glUnmapNamedBuffer(written.id());
    });
    use(GL_TEXTURE_UPDATE_BARRIER_BIT,
        [&] { glGetTextureImage(texture, 0, GL_RED_INTEGER, GL_UNSIGNED_INT, 4, &word); });
    draw(GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT, written.id(), 0, [] { glDrawArrays(GL_POINTS, 0, 1); });
    draw(GL_ELEMENT_ARRAY_BARRIER_BIT, other.id(), written.id(),
         [] { glDrawElements(GL_POINTS, 1, GL_UNSIGNED_INT, nullptr); });
    draw(GL_COMMAND_BARRIER_BIT, other.id(), 0, [] { glDrawArraysIndirect(GL_POINTS, nullptr); });

    // These need no barrier, since they keep clear of the word that was written.
    dispatch(writer);
    dispatch(compute(storage, "result = words[1]"));
    glGetNamedBufferSubData(written.id(), 4, 4, &word);
}

void run(const std::string& scene, const Strings& arguments) {
    if (scene == "uses") return run_uses(arguments.at(0) == std::string("right"));
    const GLuint program = make_program(GL_COMPUTE_SHADER, arguments);
    if (scene == "counted") return count_invocations(program);
    run_shader(scene == "binary" ? from_binary(program) : program);
}

} // namespace

int main(int argc, char** argv) {
    if (argc < 3) return 2;
    try {
        glsort::support::ContextOptions options;
        options.debug = true;
        const glsort::support::Context context(options);
        glsort::support::ErrorCollector errors;
        run(argv[1], {argv + 2, argv + argc});
        for (const std::string& error : errors.take())
            throw std::runtime_error(error);
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
