// Sorts six floats on the GPU, and prints each with the position that it came from.
#include <glad/gl.h>

#include <GLFW/glfw3.h>
#include <glsort/glsort.hpp>

#include <array>
#include <iostream>

static int fail(const std::string& message) {
    std::cerr << message << '\n';
    return 1;
}

int main() {
    glfwInit();
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    GLFWwindow* window = glfwCreateWindow(64, 64, "glsort", nullptr, nullptr);
    if (window == nullptr) return fail("cannot open an OpenGL 4.5 window");
    glfwMakeContextCurrent(window);
    gladLoadGL(glfwGetProcAddress);

    glsort::Result<glsort::Sorter> sorter = glsort::Sorter::create(glfwGetProcAddress);
    if (!sorter) return fail(sorter.message());

    std::array<float, 6> keys{2.5F, -1, 8, 0.25F, -7, 2.5F};
    std::array<GLuint, 6> indices{};
    glsort::SortDesc desc;
    glCreateBuffers(1, &desc.keys.buffer);
    glCreateBuffers(1, &desc.values.buffer);
    glNamedBufferData(desc.keys.buffer, sizeof keys, keys.data(), GL_DYNAMIC_COPY);
    glNamedBufferData(desc.values.buffer, sizeof indices, nullptr, GL_DYNAMIC_COPY);
    desc.key_type = glsort::KeyType::f32;
    desc.count = keys.size();
    desc.write_indices = true;
    if (const glsort::Status s = sorter->sort(desc); !s.ok()) return fail(s.message());

    glGetNamedBufferSubData(desc.keys.buffer, 0, sizeof keys, keys.data());
    glGetNamedBufferSubData(desc.values.buffer, 0, sizeof indices, indices.data());
    for (std::size_t i = 0; i < keys.size(); ++i)
        std::cout << keys[i] << " from " << indices[i] << '\n';
}
