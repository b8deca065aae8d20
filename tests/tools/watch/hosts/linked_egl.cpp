// Links libEGL and libOpenGL, and loads no function of GL.
#define EGL_NO_X11
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>

#include "stray_write.hpp"

#include <array>

int main() {
    std::array<EGLDeviceEXT, 16> devices{};
    EGLint count = 0;
    reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"))(
        devices.size(), devices.data(), &count);
    eglBindAPI(EGL_OPENGL_API);
    for (std::size_t i = 0; i < static_cast<std::size_t>(count); ++i) {
        EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr);
        if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE) continue;
        EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, nullptr);
        if (context == EGL_NO_CONTEXT) continue;
        eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
        return dispatch_stray_write();
    }
    return 3;
}
