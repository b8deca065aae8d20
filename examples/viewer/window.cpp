#include "window.hpp"

#include <string>

namespace viewer {
namespace {

constexpr float degrees_a_pixel = 0.3F;

[[noreturn]] void fail() {
    const char* reason = nullptr;
    glfwGetError(&reason);
    const std::string message =
        std::string("cannot open an OpenGL 4.5 window: ") + (reason != nullptr ? reason : "no reason given");
    glfwTerminate();
    throw NoDeviceError(message);
}

Window& owner(GLFWwindow* window) {
    return *static_cast<Window*>(glfwGetWindowUserPointer(window));
}

} // namespace

Window::Window(int width, int height, bool visible, const Controls& controls) : controls_(controls) {
    if (glfwInit() == GLFW_FALSE) fail();
    glfwWindowHint(GLFW_VISIBLE, visible ? GLFW_TRUE : GLFW_FALSE);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    window_ = glfwCreateWindow(width, height, "glsort", nullptr, nullptr);
    if (window_ == nullptr) fail();
    glfwMakeContextCurrent(window_);
    if (gladLoadGL(glfwGetProcAddress) == 0) fail();
    glfwSwapInterval(1);
    glfwSetWindowUserPointer(window_, this);
    glfwSetKeyCallback(window_, on_key);
    glfwSetCursorPosCallback(window_, on_cursor);
    glfwSetScrollCallback(window_, on_scroll);
}

Window::~Window() {
    glfwTerminate();
}

void Window::on_key(GLFWwindow* window, int key, int /*scancode*/, int action, int /*modifiers*/) {
    if (action != GLFW_PRESS) return;
    Controls& controls = owner(window).controls_;
    if (key == GLFW_KEY_S) controls.sorting = !controls.sorting;
    if (key == GLFW_KEY_ESCAPE) glfwSetWindowShouldClose(window, GLFW_TRUE);
}

void Window::on_cursor(GLFWwindow* window, double x, double y) {
    Window& self = owner(window);
    const glm::vec2 cursor(x, y);
    const glm::vec2 turn = (cursor - self.cursor_) * degrees_a_pixel;
    self.cursor_ = cursor;
    if (glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS)
        self.controls_.camera.turn(-turn.x, turn.y);
}

void Window::on_scroll(GLFWwindow* window, double /*x*/, double y) {
    owner(window).controls_.camera.zoom(static_cast<float>(y));
}

} // namespace viewer
