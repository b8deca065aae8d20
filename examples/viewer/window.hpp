// A GLFW window with an OpenGL 4.5 context, and what its mouse and keys control.
#pragma once

#include "camera.hpp"

#include <glad/gl.h>

#include <GLFW/glfw3.h>
#include <glm/vec2.hpp>

#include <stdexcept>

namespace viewer {

class NoDeviceError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct Controls {
    OrbitCamera camera;
    bool sorting = true;
};

class Window {
public:
    /// Makes its context current and loads glad. Throws `NoDeviceError`.
    Window(int width, int height, bool visible, const Controls& controls);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    [[nodiscard]] GLFWwindow* handle() const { return window_; }
    [[nodiscard]] const Controls& controls() const { return controls_; }

private:
    static void on_key(GLFWwindow* window, int key, int scancode, int action, int modifiers);
    static void on_cursor(GLFWwindow* window, double x, double y);
    static void on_scroll(GLFWwindow* window, double x, double y);

    GLFWwindow* window_ = nullptr;
    Controls controls_;
    glm::vec2 cursor_{0};
};

} // namespace viewer
