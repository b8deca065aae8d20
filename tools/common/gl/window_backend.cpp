#include "common/gl/backends.hpp"

#include <GLFW/glfw3.h>

#include <cstdlib>
#include <mutex>

namespace glsort::support {
namespace {

std::mutex glfw_mutex;

[[noreturn]] void fail() {
    const char* reason = nullptr;
    glfwGetError(&reason);
    throw NoDeviceError(reason == nullptr ? "GLFW gave no reason" : reason);
}

GLFWwindow* create_window(Api api, const ContextOptions& options) {
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, api.major);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, api.minor);
    glfwWindowHint(GLFW_CLIENT_API, api.is_es ? GLFW_OPENGL_ES_API : GLFW_OPENGL_API);
    if (!api.is_es) {
        glfwWindowHint(GLFW_OPENGL_PROFILE,
                       options.compatibility_profile ? GLFW_OPENGL_COMPAT_PROFILE : GLFW_OPENGL_CORE_PROFILE);
    }
    glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, options.debug ? GLFW_TRUE : GLFW_FALSE);
    glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS,
                   options.reset_notification ? GLFW_LOSE_CONTEXT_ON_RESET : GLFW_NO_ROBUSTNESS);
    return glfwCreateWindow(64, 64, "glsort", nullptr, static_cast<GLFWwindow*>(options.shares_with));
}

class WindowContext final : public NativeContext {
public:
    WindowContext(Api api, ContextOptions options) {
        const std::lock_guard<std::mutex> lock(glfw_mutex);
        if (glfwInit() == GLFW_FALSE) fail();
        window_ = create_window(api, options);
        if (window_ == nullptr && options.reset_notification) {
            options.reset_notification = false;
            window_ = create_window(api, options);
        }
        if (window_ == nullptr) fail();
    }
    ~WindowContext() override {
        const std::lock_guard<std::mutex> lock(glfw_mutex);
        glfwDestroyWindow(window_);
    }

    void make_current() override {
        glfwMakeContextCurrent(window_);
        if (glfwGetCurrentContext() != window_) fail();
    }
    void release() override { glfwMakeContextCurrent(nullptr); }
    [[nodiscard]] void* handle() const override { return window_; }
    [[nodiscard]] Loader::Proc get_proc(const char* name) const override { return glfwGetProcAddress(name); }

private:
    GLFWwindow* window_ = nullptr;
};

} // namespace

bool has_display() {
    const auto is_set = [](const char* name) {
        const char* value = std::getenv(name);
        return value != nullptr && *value != '\0';
    };
    return is_set("DISPLAY") || is_set("WAYLAND_DISPLAY");
}

std::unique_ptr<NativeContext> create_window_context(Api api, const ContextOptions& options) {
    return std::make_unique<WindowContext>(api, options);
}

} // namespace glsort::support
