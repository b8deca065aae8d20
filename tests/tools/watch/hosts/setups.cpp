// Three storage buffers of 1,024 zeros, a uniform buffer of 256 bytes, and two images of 16x16 GL_R32F. A
// setup other than "plain" changes one thing:
//
//     unfilled, half-filled, mapped, cleared     storage buffer 0 is made without data, and then so
//     short-uniforms                             the uniform buffer has 64 bytes
//     one-image                                  both units have the same texture
//     no-image, read-only-image, wide-image      unit 0 has no texture, GL_READ_ONLY, or one of GL_RGBA32F
//     wide-unit, other-format                    it has such a texture and says so, or is bound as GL_R32UI
#include "scenes.hpp"

#include <algorithm>
#include <array>

namespace glsort::scenes {
namespace {

constexpr GLsizeiptr buffer_bytes = 4096;

GLuint make_first_buffer(const std::string& setup) {
    const Words zeros(buffer_bytes / 4);
    const bool has_data =
        setup != "unfilled" && setup != "half-filled" && setup != "mapped" && setup != "cleared";
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, buffer_bytes, has_data ? zeros.data() : nullptr, GL_DYNAMIC_COPY);
    if (setup == "half-filled") glBufferSubData(GL_ARRAY_BUFFER, 0, buffer_bytes / 2, zeros.data());
    if (setup == "cleared")
        glClearNamedBufferSubData(buffer, GL_R32UI, 0, buffer_bytes, GL_RED_INTEGER, GL_UNSIGNED_INT,
                                  zeros.data());
    if (setup == "mapped") {
        std::copy(zeros.begin(), zeros.end(),
                  static_cast<GLuint*>(glMapBufferRange(GL_ARRAY_BUFFER, 0, buffer_bytes, GL_MAP_WRITE_BIT)));
        glUnmapBuffer(GL_ARRAY_BUFFER);
    }
    return buffer;
}

GLuint make_image(GLenum format) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, format, 16, 16);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return texture;
}

} // namespace

void run_setup(const std::string& setup, GLuint program) {
    const std::array buffers{Buffer(Words(1024)), Buffer(Words(1024)),
                             Buffer(Words(setup == "short-uniforms" ? 16 : 64))};
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, make_first_buffer(setup));
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, buffers[0].id());
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 2, buffers[1].id());
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, buffers[2].id());

    const GLuint first = make_image(setup == "wide-image" || setup == "wide-unit" ? GL_RGBA32F : GL_R32F);
    const GLenum format = setup == "wide-unit" ? GL_RGBA32F : setup == "other-format" ? GL_R32UI : GL_R32F;
    if (setup != "no-image")
        glBindImageTexture(0, first, 0, GL_FALSE, 0,
                           setup == "read-only-image" ? GL_READ_ONLY : GL_READ_WRITE, format);
    glBindImageTexture(1, setup == "one-image" ? first : make_image(GL_R32F), 0, GL_FALSE, 0, GL_READ_WRITE,
                       GL_R32F);
    dispatch_scene(program, 4, 1);
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    glFinish();
}

} // namespace glsort::scenes
