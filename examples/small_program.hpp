// What the small examples share: a hidden window, buffers, shaders, and a main that reports a failure.
#pragma once

#include <glad/gl.h>

#include <GLFW/glfw3.h>
#include <glsort/glsort.hpp>

#include <functional>
#include <iostream>
#include <stdexcept>
#include <vector>

namespace example {

inline void require(const glsort::Status& status) {
    if (!status.ok()) throw std::runtime_error(status.message());
}

/// It ends with the context.
template <class T>
glsort::BufferRef buffer_of(const std::vector<T>& items) {
    GLuint buffer = 0;
    glCreateBuffers(1, &buffer);
    glNamedBufferData(buffer, static_cast<GLsizeiptr>(items.size() * sizeof(T)), items.data(),
                      GL_DYNAMIC_COPY);
    return {buffer};
}

template <class T>
std::vector<T> read(glsort::BufferRef ref, std::size_t count) {
    std::vector<T> items(count);
    glGetNamedBufferSubData(ref.buffer, 0, static_cast<GLsizeiptr>(count * sizeof(T)), items.data());
    return items;
}

inline GLuint program_of(GLenum stage, const char* source) {
    const GLuint program = glCreateShaderProgramv(stage, 1, &source);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) throw std::runtime_error("the driver rejected the example's shader");
    return program;
}

/// Sets up blending into a cleared square image, and a vertex array whose attributes 0 and 1 read binding 0.
/// Returns the vertex shader's program. Its first output is the colour.
inline GLuint begin_blended_picture(GLsizei pixels, const char* vertex_source) {
    GLuint image = 0;
    GLuint framebuffer = 0;
    glCreateRenderbuffers(1, &image);
    glNamedRenderbufferStorage(image, GL_RGBA8, pixels, pixels);
    glCreateFramebuffers(1, &framebuffer);
    glNamedFramebufferRenderbuffer(framebuffer, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, image);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, pixels, pixels);
    glClear(GL_COLOR_BUFFER_BIT);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);

    GLuint array = 0;
    glCreateVertexArrays(1, &array);
    glBindVertexArray(array);
    for (const GLuint attribute : {0U, 1U}) {
        glVertexAttribBinding(attribute, 0);
        glEnableVertexAttribArray(attribute);
    }

    constexpr const char* fragment_source = R"(#version 450
layout(location = 0) in vec4 tint;
out vec4 pixel;

void main() {
    pixel = tint;
})";
    const GLuint vertex_program = program_of(GL_VERTEX_SHADER, vertex_source);
    GLuint pipeline = 0;
    glCreateProgramPipelines(1, &pipeline);
    glUseProgramStages(pipeline, GL_VERTEX_SHADER_BIT, vertex_program);
    glUseProgramStages(pipeline, GL_FRAGMENT_SHADER_BIT, program_of(GL_FRAGMENT_SHADER, fragment_source));
    glBindProgramPipeline(pipeline);
    return vertex_program;
}

/// Calls `run(sorter)` in an OpenGL 4.5 context, and returns the exit status.
inline int run_with_sorter(const std::function<void(glsort::Sorter&)>& run) try {
    glfwInit();
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    GLFWwindow* window = glfwCreateWindow(64, 64, "glsort", nullptr, nullptr);
    if (window == nullptr) throw std::runtime_error("cannot open an OpenGL 4.5 window");
    glfwMakeContextCurrent(window);
    gladLoadGL(glfwGetProcAddress);

    glsort::Result<glsort::Sorter> created = glsort::Sorter::create(glfwGetProcAddress);
    require(created.status());
    glsort::Sorter sorter = std::move(*created);
    run(sorter);
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}

} // namespace example
