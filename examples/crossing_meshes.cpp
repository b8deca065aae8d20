// Draws two panes of tinted glass that pass through each other. No order of the two objects is right, so
// their triangles are sorted as one scene. The picture is checked: each pane must lie in front on its own
// side.
#include "small_program.hpp"

#include <array>
#include <cstddef>

namespace {

using example::buffer_of;

constexpr std::uint16_t squares = 16;
constexpr GLsizei pixels = 64;

struct Vertex {
    std::array<float, 3> position;
    std::uint32_t object;
};

struct Meshes {
    std::vector<Vertex> vertices;
    std::vector<std::uint16_t> triangles;

    void add_pane(std::uint32_t object) {
        const auto coordinate = [](int step) { return 2 * static_cast<float>(step) / squares - 1; };
        for (int row = 0; row <= squares; ++row) {
            for (int column = 0; column <= squares; ++column) {
                const std::size_t corner = vertices.size();
                vertices.push_back({{coordinate(column), coordinate(row), 0}, object});
                if (row == squares || column == squares) continue;
                for (const std::size_t step : {0U, 1U, squares + 1U, 1U, squares + 2U, squares + 1U})
                    triangles.push_back(static_cast<std::uint16_t>(corner + step));
            }
        }
    }
};

/// The red pane leans towards the camera on the right, and the blue one on the left.
const std::vector<glsort::Matrix> transforms{{1, 0, 0.5F, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1},
                                             {1, 0, -0.5F, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};

constexpr const char* vertex_source = R"(#version 450
layout(location = 0) uniform mat4 transforms[2];
layout(location = 0) in vec3 position;
layout(location = 1) in uint object;
layout(location = 0) out vec4 tint;
out gl_PerVertex { vec4 gl_Position; };

void main() {
    gl_Position = transforms[object] * vec4(position, 1);
    tint = object == 0 ? vec4(1, 0, 0, 0.5) : vec4(0, 0, 1, 0.5);
})";

void draw(const glsort::DepthSortDesc& desc) {
    const GLuint program = example::begin_blended_picture(pixels, vertex_source);
    glProgramUniformMatrix4fv(program, 0, 2, GL_FALSE, transforms[0].data());
    glBindVertexBuffer(0, desc.positions.buffer, 0, sizeof(Vertex));
    glVertexAttribFormat(0, 3, GL_FLOAT, GL_FALSE, offsetof(Vertex, position));
    glVertexAttribIFormat(1, 1, GL_UNSIGNED_INT, offsetof(Vertex, object));
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, desc.indices.buffer);
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, desc.visible_count.buffer);
    glDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_SHORT, nullptr);
}

void check_picture() {
    std::vector<std::array<std::uint8_t, 4>> picture(std::size_t{pixels} * pixels);
    glReadPixels(0, 0, pixels, pixels, GL_RGBA, GL_UNSIGNED_BYTE, picture.data());
    for (std::size_t at = 0; at < picture.size(); ++at) {
        const bool is_right = at % pixels >= pixels / 2;
        const int front = picture[at][is_right ? 0 : 2];
        const int back = picture[at][is_right ? 2 : 0];
        if (back == 0 || front <= back)
            throw std::runtime_error("a pane is missing, or lies on the wrong side");
    }
    std::cout << "each pane lies in front on its own side, in all " << picture.size() << " pixels\n";
}

void run(glsort::Sorter& sorter) {
    Meshes meshes;
    meshes.add_pane(0);
    meshes.add_pane(1);

    glsort::DepthSortDesc desc;
    desc.positions = buffer_of(meshes.vertices);
    desc.transform_indices = {desc.positions.buffer, offsetof(Vertex, object)};
    desc.position_stride = desc.transform_index_stride = sizeof(Vertex);
    desc.transforms = buffer_of(transforms);
    desc.primitive = glsort::Primitive::triangles;
    desc.index_type = glsort::IndexType::u16;
    desc.input_indices = buffer_of(meshes.triangles);
    desc.count = meshes.triangles.size() / 3;
    desc.indices = buffer_of(std::vector<std::uint16_t>(meshes.triangles.size()));
    // A draw command begins with its number of indices, and then that of instances.
    desc.visible_count = buffer_of(std::vector<GLuint>{0, 1, 0, 0, 0});
    example::require(sorter.sort(desc));

    draw(desc);
    check_picture();
}

} // namespace

int main() {
    return example::run_with_sorter(run);
}
