#include "glew_host.hpp"

#define GLEW_NO_GLU
#include <GL/glew.h>

namespace glsort::test {

GlewFrame sort_in_glew_host(Loader loader, const std::vector<std::uint32_t>& keys) {
    GlewFrame frame;
    glewExperimental = GL_TRUE;
    // A GLEW built for GLX loads all of OpenGL under EGL too, and then misses its display.
    const GLenum result = glewInit();
    frame.loaded = (result == GLEW_OK || result == GLEW_ERROR_NO_GLX_DISPLAY) && GLEW_VERSION_4_5 != 0;
    if (!frame.loaded) return frame;

    const auto bytes = static_cast<GLsizeiptr>(keys.size() * sizeof(std::uint32_t));
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, buffer);
    glBufferData(GL_SHADER_STORAGE_BUFFER, bytes, keys.data(), GL_DYNAMIC_DRAW);

    SortDesc desc;
    desc.keys = {buffer};
    desc.count = keys.size();
    Result<Sorter> sorter = Sorter::create(loader);
    frame.status = sorter ? sorter->sort(desc) : sorter.status();

    GLint bound = 0;
    glGetIntegeri_v(GL_SHADER_STORAGE_BUFFER_BINDING, 1, &bound);
    frame.binding_kept = static_cast<GLuint>(bound) == buffer;
    frame.keys.resize(keys.size());
    glGetBufferSubData(GL_SHADER_STORAGE_BUFFER, 0, bytes, frame.keys.data());
    glDeleteBuffers(1, &buffer);
    frame.gl_error = glGetError() != GL_NO_ERROR;
    return frame;
}

} // namespace glsort::test
