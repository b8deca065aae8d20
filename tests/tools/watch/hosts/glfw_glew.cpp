#define GLEW_NO_GLU
#include <GL/glew.h>

#include <GLFW/glfw3.h>

#include "stray_write.hpp"

int main() {
    glfwInit();
    GLFWwindow* window = glfwCreateWindow(64, 64, "watched", nullptr, nullptr);
    if (window == nullptr) return 3;
    glfwMakeContextCurrent(window);
    return glewInit() == GLEW_OK ? dispatch_stray_write() : 3;
}
