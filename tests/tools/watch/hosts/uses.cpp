// Each way to use what a dispatch wrote, after its own barrier bit or after all the others.
#include "scenes.hpp"

#include <array>
#include <functional>

namespace glsort::scenes {
namespace {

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

GLuint make_texture() {
    GLuint texture = 0;
    glCreateTextures(GL_TEXTURE_2D, 1, &texture);
    glTextureStorage2D(texture, 1, GL_R32UI, 1, 1);
    glTextureParameteri(texture, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTextureParameteri(texture, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return texture;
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

using Use = std::function<void(GLbitfield, const std::function<void()>&)>;

void use_through_transfers(const Use& use, GLuint written, GLuint other, GLuint texture) {
    GLuint word = 0;
    use(GL_BUFFER_UPDATE_BARRIER_BIT, [&] { glGetNamedBufferSubData(written, 0, 4, &word); });
    use(GL_BUFFER_UPDATE_BARRIER_BIT, [&] { glNamedBufferSubData(written, 0, 4, &word); });
    use(GL_BUFFER_UPDATE_BARRIER_BIT, [&] { glCopyNamedBufferSubData(written, other, 0, 4, 4); });
    use(GL_BUFFER_UPDATE_BARRIER_BIT, [&] {
        glMapNamedBufferRange(written, 0, 4, GL_MAP_READ_BIT);
        glUnmapNamedBuffer(written);
    });
    use(GL_TEXTURE_UPDATE_BARRIER_BIT,
        [&] { glGetTextureImage(texture, 0, GL_RED_INTEGER, GL_UNSIGNED_INT, 4, &word); });
    use(GL_TEXTURE_UPDATE_BARRIER_BIT,
        [&] { glTextureSubImage2D(texture, 0, 0, 0, 1, 1, GL_RED_INTEGER, GL_UNSIGNED_INT, &word); });

    std::array<GLuint, 2> framebuffers{};
    const GLuint copy = make_texture();
    glCreateFramebuffers(2, framebuffers.data());
    glNamedFramebufferTexture(framebuffers[0], GL_COLOR_ATTACHMENT0, texture, 0);
    glNamedFramebufferTexture(framebuffers[1], GL_COLOR_ATTACHMENT0, copy, 0);
    use(GL_FRAMEBUFFER_BARRIER_BIT, [&] {
        glBlitNamedFramebuffer(framebuffers[0], framebuffers[1], 0, 0, 1, 1, 0, 0, 1, 1, GL_COLOR_BUFFER_BIT,
                               GL_NEAREST);
    });
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffers[0]);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffers[1]);
    use(GL_FRAMEBUFFER_BARRIER_BIT,
        [&] { glReadPixels(0, 0, 1, 1, GL_RED_INTEGER, GL_UNSIGNED_INT, &word); });
    use(GL_FRAMEBUFFER_BARRIER_BIT,
        [] { glBlitFramebuffer(0, 0, 1, 1, 0, 0, 1, 1, GL_COLOR_BUFFER_BIT, GL_NEAREST); });

    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, written);
    use(GL_PIXEL_BUFFER_BARRIER_BIT,
        [&] { glTextureSubImage2D(copy, 0, 0, 0, 1, 1, GL_RED_INTEGER, GL_UNSIGNED_INT, nullptr); });
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    GLuint query = 0;
    glGenQueries(1, &query);
    glBeginQuery(GL_SAMPLES_PASSED, query);
    glEndQuery(GL_SAMPLES_PASSED);
    use(GL_QUERY_BUFFER_BARRIER_BIT, [&] { glGetQueryBufferObjectuiv(query, written, GL_QUERY_RESULT, 0); });
}

} // namespace

void run_uses(bool right_bit) {
    const Buffer written(Words(64));
    const Buffer other(Words(64));
    const GLuint texture = make_texture();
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
        glMemoryBarrier(right_bit ? bit : 0xFFEF & ~bit);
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
    use_through_transfers(use, written.id(), other.id(), texture);
    draw(GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT, written.id(), 0, [] { glDrawArrays(GL_POINTS, 0, 1); });
    draw(GL_ELEMENT_ARRAY_BARRIER_BIT, other.id(), written.id(),
         [] { glDrawElements(GL_POINTS, 1, GL_UNSIGNED_INT, nullptr); });
    draw(GL_COMMAND_BARRIER_BIT, other.id(), 0, [] { glDrawArraysIndirect(GL_POINTS, nullptr); });
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, written.id());
    use(GL_TRANSFORM_FEEDBACK_BARRIER_BIT, [] {
        glUseProgram(make_program(
            GL_VERTEX_SHADER,
            {"#version 450\nlayout(location = 0, xfb_buffer = 0, xfb_offset = 0) out uint word;\n"
             "void main() { word = 1u; }\n"}));
        glBeginTransformFeedback(GL_POINTS);
        glEndTransformFeedback();
    });

    // These need no barrier, since they keep clear of the word that was written.
    dispatch(writer);
    dispatch(compute(storage, "result = words[1]"));
    glGetNamedBufferSubData(written.id(), 4, 4, &word);
    // Nor does a write after a wait.
    glFinish();
    glNamedBufferSubData(written.id(), 0, 4, &word);
}

} // namespace glsort::scenes
