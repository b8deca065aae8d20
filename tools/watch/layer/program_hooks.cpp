// The hooks for shaders, barriers and waits.
#include "watch/layer/watcher.hpp"

using namespace glsort::watch;

namespace {

std::vector<std::string> strings_of(GLsizei count, const GLchar* const* strings, const GLint* lengths) {
    std::vector<std::string> copies;
    for (GLsizei i = 0; strings != nullptr && i < count; ++i) {
        if (strings[i] == nullptr) continue;
        const bool has_length = lengths != nullptr && lengths[i] >= 0;
        const std::string copy =
            has_length ? std::string(strings[i], static_cast<std::size_t>(lengths[i])) : strings[i];
        // Programs often count a file's closing zero, where drivers stop.
        copies.push_back(copy.substr(0, copy.find('\0')));
    }
    return copies;
}

} // namespace

void glShaderSource(GLuint shader, GLsizei count, const GLchar* const* string, const GLint* length) {
    DRIVER(glShaderSource)(shader, count, string, length);
    with_watcher([&](Watcher& watcher) {
        watcher.programs.set_shader_source(shader, strings_of(count, string, length));
    });
}

void glLinkProgram(GLuint program) {
    DRIVER(glLinkProgram)(program);
    with_watcher([&](Watcher& watcher) { watcher.programs.linked(program); });
}

GLuint glCreateShaderProgramv(GLenum type, GLsizei count, const GLchar* const* strings) {
    const GLuint program = DRIVER(glCreateShaderProgramv)(type, count, strings);
    if (type != GL_COMPUTE_SHADER) return program;
    with_watcher([&](Watcher& watcher) {
        watcher.programs.set_program_source(program, strings_of(count, strings, nullptr));
    });
    return program;
}

void glProgramBinary(GLuint program, GLenum binaryFormat, const void* binary, GLsizei length) {
    DRIVER(glProgramBinary)(program, binaryFormat, binary, length);
    with_watcher([&](Watcher& watcher) { watcher.programs.loaded_binary(program); });
}

void glMemoryBarrier(GLbitfield barriers) {
    DRIVER(glMemoryBarrier)(barriers);
    with_watcher([&](Watcher& watcher) { watcher.barriers.barrier(barriers); });
}

extern "C" void glMemoryBarrierEXT(GLbitfield barriers) {
    glMemoryBarrier(barriers);
}

void glFinish() {
    DRIVER(glFinish)();
    with_watcher([](Watcher& watcher) { watcher.barriers.wait(); });
}

GLenum glClientWaitSync(GLsync sync, GLbitfield flags, GLuint64 timeout) {
    const GLenum status = DRIVER(glClientWaitSync)(sync, flags, timeout);
    with_watcher([](Watcher& watcher) { watcher.barriers.wait(); });
    return status;
}
