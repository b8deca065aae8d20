// The renderer of docs/tutorial.md: translucent points, drawn unsorted, sorted, and culled and sorted. Each
// picture is compared with one whose points the CPU ordered.
#include "small_program.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glsort/glm.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <random>

namespace {

using example::require;

constexpr GLsizei pixels = 64;
constexpr GLsizei count = 2000;

struct Vertex {
    glm::vec3 position;
    glm::vec3 colour;
};

const glm::mat4 view = glm::translate(glm::mat4(1), {0, 0, -3});
const glm::mat4 projection = glm::perspective(0.5F, 1.0F, 0.1F, 10.0F);

constexpr const char* vertex_source = R"(#version 450
layout(location = 0) uniform mat4 camera;
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 colour;
layout(location = 0) out vec4 tint;
out gl_PerVertex { vec4 gl_Position; };

void main() {
    gl_Position = camera * vec4(position, 1);
    tint = vec4(colour, 0.5);
})";

// No two points have the same depth, so one order is right.
std::vector<Vertex> points_from_back_to_front() {
    std::mt19937 random(1);
    std::uniform_real_distribution<float> unit;
    std::vector<Vertex> vertices;
    for (GLsizei i = 0; i < count; ++i) {
        const float z = 2 * static_cast<float>(i) / count - 1;
        vertices.push_back(
            {{2 * unit(random) - 1, 2 * unit(random) - 1, z}, {unit(random), unit(random), unit(random)}});
    }
    return vertices;
}

void begin_drawing(GLuint vertex_buffer) {
    const GLuint program = example::begin_blended_picture(pixels, vertex_source);
    glProgramUniformMatrix4fv(program, 0, 1, GL_FALSE, glsort::to_matrix(projection * view).data());
    glPointSize(4);
    glBindVertexBuffer(0, vertex_buffer, 0, sizeof(Vertex));
    glVertexAttribFormat(0, 3, GL_FLOAT, GL_FALSE, offsetof(Vertex, position));
    glVertexAttribFormat(1, 3, GL_FLOAT, GL_FALSE, offsetof(Vertex, colour));
}

std::vector<std::uint32_t> take_picture() {
    std::vector<std::uint32_t> picture(std::size_t{pixels} * pixels);
    glReadPixels(0, 0, pixels, pixels, GL_RGBA, GL_UNSIGNED_BYTE, picture.data());
    glClear(GL_COLOR_BUFFER_BIT);
    return picture;
}

void run(glsort::Sorter& sorter) {
    std::vector<Vertex> vertices = points_from_back_to_front();
    const GLuint vertex_buffer = example::buffer_of(vertices).buffer;
    begin_drawing(vertex_buffer);
    glDrawArrays(GL_POINTS, 0, count);
    const std::vector<std::uint32_t> right_picture = take_picture();
    const auto judge = [&](const char* name) {
        std::cout << name << (take_picture() == right_picture ? ": right\n" : ": wrong\n");
    };
    std::shuffle(vertices.begin(), vertices.end(), std::mt19937(2));
    glNamedBufferSubData(vertex_buffer, 0, count * sizeof(Vertex), vertices.data());

    glDrawArrays(GL_POINTS, 0, count);
    judge("unsorted");

    GLuint index_buffer = 0;
    glCreateBuffers(1, &index_buffer);
    glNamedBufferStorage(index_buffer, count * sizeof(GLuint), nullptr, 0);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, index_buffer); // with your vertex array bound

    glsort::DepthSortDesc desc;
    desc.positions = {vertex_buffer, offsetof(Vertex, position)};
    desc.position_stride = sizeof(Vertex);
    desc.count = count;
    desc.indices = {index_buffer};

    glsort::set_camera(desc, view, projection);
    require(sorter.sort(desc));
    glDrawElements(GL_POINTS, count, GL_UNSIGNED_INT, nullptr);
    judge("sorted");

    const std::array<GLuint, 5> command{0, 1, 0, 0, 0}; // no indices yet, and one instance
    GLuint command_buffer = 0;
    glCreateBuffers(1, &command_buffer);
    glNamedBufferStorage(command_buffer, sizeof command, command.data(), 0);
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, command_buffer);
    desc.visible_count = {command_buffer};
    desc.culling = glsort::Culling::frustum;
    desc.cull_margin = 0.1F;

    require(sorter.prepare(desc));

    glsort::set_camera(desc, view, projection);
    require(sorter.sort(desc));
    glDrawElementsIndirect(GL_POINTS, GL_UNSIGNED_INT, nullptr);
    judge("culled");
    std::cout << example::read<GLuint>(desc.visible_count, 1).front() << " of " << count << " drawn\n";
}

} // namespace

int main() {
    return example::run_with_sorter(run);
}
