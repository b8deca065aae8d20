#include "disc_renderer.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <cstddef>
#include <string>

namespace viewer {
namespace {

enum Uniform : GLint { model_view, projection, disc_scale, max_reach };

constexpr const char* vertex_source = R"(#version 450 core
layout(location = 0) uniform mat4 model_view;
layout(location = 1) uniform mat4 projection;
layout(location = 2) uniform float disc_scale;
layout(location = 3) uniform float max_reach;
layout(location = 0) in vec4 position_and_sigma;
layout(location = 1) in vec4 color;
out Disc { vec4 color; vec2 reach; } disc;

void main() {
    gl_Position = projection * (model_view * vec4(position_and_sigma.xyz, 1));
    const vec2 focal = vec2(projection[0][0], projection[1][1]);
    const float largest = max_reach * gl_Position.w / max(focal.x, focal.y);
    disc.reach = focal * min(3 * disc_scale * position_and_sigma.w, largest);
    disc.color = color;
})";

// Point sprites would be simpler, but they have a greatest size and vanish once their centre leaves the view.
constexpr const char* geometry_source = R"(#version 450 core
layout(points) in;
layout(triangle_strip, max_vertices = 4) out;
in Disc { vec4 color; vec2 reach; } disc[];
flat out vec4 disc_color;
out vec2 sigmas;

void main() {
    for (int i = 0; i < 4; ++i) {
        const vec2 corner = vec2(i & 1, i >> 1) * 2 - 1;
        gl_Position = gl_in[0].gl_Position + vec4(corner * disc[0].reach, 0, 0);
        disc_color = disc[0].color;
        sigmas = 3 * corner;
        EmitVertex();
    }
})";

constexpr const char* fragment_source = R"(#version 450 core
flat in vec4 disc_color;
in vec2 sigmas;
out vec4 pixel;

void main() {
    const float squared = dot(sigmas, sigmas);
    if (squared > 9) discard;
    pixel = vec4(disc_color.rgb, 1) * (disc_color.a * exp(-0.5 * squared));
})";

void attach(GLuint program, GLenum stage, const char* source) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLuint link_program() {
    const GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, vertex_source);
    attach(program, GL_GEOMETRY_SHADER, geometry_source);
    attach(program, GL_FRAGMENT_SHADER, fragment_source);
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked == GL_TRUE) return program;
    std::array<char, 4096> log{};
    glGetProgramInfoLog(program, static_cast<GLsizei>(log.size()), nullptr, log.data());
    glDeleteProgram(program);
    throw std::runtime_error(std::string("the driver rejected the disc shaders: ") + log.data());
}

void describe_vertices(GLuint array, GLuint buffer) {
    glVertexArrayVertexBuffer(array, 0, buffer, 0, sizeof(Disc));
    glVertexArrayAttribFormat(array, 0, 4, GL_FLOAT, GL_FALSE, offsetof(Disc, position));
    glVertexArrayAttribFormat(array, 1, 4, GL_UNSIGNED_BYTE, GL_TRUE, offsetof(Disc, color));
    for (const GLuint attribute : {0U, 1U}) {
        glVertexArrayAttribBinding(array, attribute, 0);
        glEnableVertexArrayAttrib(array, attribute);
    }
}

} // namespace

DiscRenderer::DiscRenderer(const std::vector<Disc>& discs, float scale)
    : count_(static_cast<GLsizei>(discs.size())), program_(link_program()) {
    glNamedBufferStorage(vertices_.name(), static_cast<GLsizeiptr>(discs.size() * sizeof(Disc)), discs.data(),
                         0);
    describe_vertices(vertex_array_.name(), vertices_.name());
    glProgramUniform1f(program_, disc_scale, scale);
    glProgramUniform1f(program_, max_reach, max_disc_reach);
}

DiscRenderer::~DiscRenderer() {
    glDeleteProgram(program_);
}

void DiscRenderer::begin(const View& view) const {
    glClearColor(0.07F, 0.08F, 0.1F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glUseProgram(program_);
    glUniformMatrix4fv(model_view, 1, GL_FALSE, glm::value_ptr(view.model_view));
    glUniformMatrix4fv(projection, 1, GL_FALSE, glm::value_ptr(view.projection));
    glBindVertexArray(vertex_array_.name());
}

void DiscRenderer::draw_unsorted(const View& view) const {
    begin(view);
    glDrawArrays(GL_POINTS, 0, count_);
}

void DiscRenderer::draw_indirect(const View& view, GLuint index_buffer, GLuint command_buffer) const {
    begin(view);
    glVertexArrayElementBuffer(vertex_array_.name(), index_buffer);
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, command_buffer);
    glDrawElementsIndirect(GL_POINTS, GL_UNSIGNED_INT, nullptr);
}

} // namespace viewer
