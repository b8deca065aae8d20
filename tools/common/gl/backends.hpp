// What Context needs of EGL, and of a hidden window: WGL's on Windows and GLFW's elsewhere.
#pragma once

#include "common/gl/context.hpp"

namespace glsort::support {

class NativeContext {
public:
    NativeContext() = default;
    NativeContext(const NativeContext&) = delete;
    NativeContext& operator=(const NativeContext&) = delete;
    virtual ~NativeContext() = default;

    virtual void make_current() = 0;
    virtual void release() = 0;
    [[nodiscard]] virtual void* handle() const = 0;
    [[nodiscard]] virtual Loader::Proc get_proc(const char* name) const = 0;
};

/// Sets glad's pointers, for the current context and any other of its API.
void load_gl_functions(const NativeContext& native, Api api);

/// GPUs, then the surfaceless platform, then software devices.
std::vector<DeviceAddress> egl_addresses();
std::unique_ptr<NativeContext> create_egl_context(const DeviceAddress& address,
                                                  const ContextOptions& options);

bool has_display();
std::unique_ptr<NativeContext> create_window_context(Api api, const ContextOptions& options);

} // namespace glsort::support
