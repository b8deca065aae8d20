// libEGL is opened at run time, so a machine without it can still use a window, or compare traces.
#include "common/gl/backends.hpp"

#define EGL_NO_X11
#include <dlfcn.h>
#include <fmt/format.h>
#include <glad/egl.h>

#include <cstdlib>
#include <cstring>

namespace glsort::support {
namespace {

constexpr EGLint context_flags_khr = 0x30FC;
constexpr EGLint debug_bit_khr = 1;
constexpr EGLenum angle_platform = 0x3202;
constexpr EGLint angle_type = 0x3203;
constexpr EGLint angle_vulkan = 0x3450;
constexpr EGLint angle_native_platform = 0x348F;

template <class Function>
Function find_function(PFNEGLGETPROCADDRESSPROC get_proc, const char* name) {
    return reinterpret_cast<Function>(get_proc(name));
}

PFNEGLGETPROCADDRESSPROC open_library() {
    void* library = dlopen("libEGL.so.1", RTLD_NOW | RTLD_LOCAL);
    void* get_proc = library == nullptr ? nullptr : dlsym(library, "eglGetProcAddress");
    if (get_proc == nullptr)
        throw NoDeviceError("libEGL.so.1 cannot be loaded (Debian's package is libegl1)");
    return reinterpret_cast<PFNEGLGETPROCADDRESSPROC>(get_proc);
}

// glad's own EGL loader needs a display first, and finding one takes these functions.
struct Egl {
    PFNEGLGETPROCADDRESSPROC get_proc = open_library();
#define GLSORT_EGL(member, name)                                                                             \
    decltype(glad_##name) member = find_function<decltype(glad_##name)>(get_proc, #name)
    GLSORT_EGL(get_error, eglGetError);
    GLSORT_EGL(query_string, eglQueryString);
    GLSORT_EGL(query_devices, eglQueryDevicesEXT);
    GLSORT_EGL(query_device_string, eglQueryDeviceStringEXT);
    GLSORT_EGL(get_platform_display, eglGetPlatformDisplayEXT);
    GLSORT_EGL(initialize, eglInitialize);
    GLSORT_EGL(bind_api, eglBindAPI);
    GLSORT_EGL(create_context, eglCreateContext);
    GLSORT_EGL(destroy_context, eglDestroyContext);
    GLSORT_EGL(make_current, eglMakeCurrent);
#undef GLSORT_EGL
};

const Egl& egl() {
    static const Egl functions;
    return functions;
}

[[noreturn]] void fail(const std::string& what) {
    throw NoDeviceError(fmt::format("{} (EGL error {:#x})", what, egl().get_error()));
}

std::vector<EGLDeviceEXT> query_devices() {
    std::vector<EGLDeviceEXT> devices(64);
    EGLint count = 0;
    if (egl().query_devices == nullptr ||
        egl().query_devices(static_cast<EGLint>(devices.size()), devices.data(), &count) == EGL_FALSE) {
        return {};
    }
    devices.resize(static_cast<std::size_t>(count));
    return devices;
}

bool is_software(EGLDeviceEXT device) {
    const char* extensions = egl().query_device_string(device, EGL_EXTENSIONS);
    return extensions != nullptr && std::strstr(extensions, "EGL_MESA_device_software") != nullptr;
}

bool is_angle() {
    const char* extensions = egl().query_string(nullptr, EGL_EXTENSIONS);
    return extensions != nullptr && std::strstr(extensions, "EGL_ANGLE_platform_angle_vulkan") != nullptr;
}

// A display is shared by every context on it, so it stays open until the process ends.
EGLDisplay open_display(const DeviceAddress& address) {
    if (egl().get_platform_display == nullptr) throw NoDeviceError("no EGL driver is installed");
    EGLDisplay display = nullptr;
    if (address.backend == Backend::egl_device) {
        const std::vector<EGLDeviceEXT> devices = query_devices();
        const auto index = static_cast<std::size_t>(address.egl_index);
        if (index >= devices.size()) throw NoDeviceError("there is no such device");
        display = egl().get_platform_display(EGL_PLATFORM_DEVICE_EXT, devices[index], nullptr);
    } else if (is_angle()) {
        const std::array<EGLint, 5> attributes{angle_type, angle_vulkan, angle_native_platform,
                                               EGL_PLATFORM_SURFACELESS_MESA, EGL_NONE};
        display = egl().get_platform_display(angle_platform, nullptr, attributes.data());
    } else {
        display = egl().get_platform_display(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    }
    if (display == nullptr) fail("no EGL driver offers it");
    if (egl().initialize(display, nullptr, nullptr) == EGL_FALSE) fail("the driver did not start");
    return display;
}

class EglContext final : public NativeContext {
public:
    EglContext(const DeviceAddress& address, ContextOptions options)
        : api_(address.api), display_(open_display(address)) {
        if (!bind_api()) fail("the driver has no " + api_.title());
        context_ = create(options);
        if (context_ == nullptr && (options.reset_notification || options.robust_access)) {
            options.reset_notification = options.robust_access = false;
            context_ = create(options);
        }
        if (context_ == nullptr) fail("the driver has no " + api_.title());
    }
    ~EglContext() override { egl().destroy_context(display_, context_); }

    void make_current() override {
        if (!bind_api() || egl().make_current(display_, nullptr, nullptr, context_) == EGL_FALSE) {
            fail("the context cannot be made current");
        }
    }
    void release() override { egl().make_current(display_, nullptr, nullptr, nullptr); }
    [[nodiscard]] void* handle() const override { return context_; }
    [[nodiscard]] Loader::Proc get_proc(const char* name) const override { return egl().get_proc(name); }

private:
    [[nodiscard]] bool bind_api() const {
        return egl().bind_api(api_.is_es ? EGL_OPENGL_ES_API : EGL_OPENGL_API) == EGL_TRUE;
    }

    [[nodiscard]] EGLContext create(const ContextOptions& options) const {
        std::vector<EGLint> attributes{EGL_CONTEXT_MAJOR_VERSION, api_.major, EGL_CONTEXT_MINOR_VERSION,
                                       api_.minor};
        const auto add = [&](EGLint name, EGLint value) {
            attributes.insert(attributes.end(), {name, value});
        };
        if (!api_.is_es) {
            add(EGL_CONTEXT_OPENGL_PROFILE_MASK, options.compatibility_profile
                                                     ? EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT
                                                     : EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT);
        }
        // EGL 1.5 has an attribute of its own for this, but softpipe offers only EGL 1.4.
        if (options.debug) add(context_flags_khr, debug_bit_khr);
        if (options.reset_notification) {
            add(EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY, EGL_LOSE_CONTEXT_ON_RESET);
        }
        if (options.robust_access) add(EGL_CONTEXT_OPENGL_ROBUST_ACCESS, EGL_TRUE);
        attributes.push_back(EGL_NONE);
        return egl().create_context(display_, nullptr, options.shares_with, attributes.data());
    }

    Api api_;
    EGLDisplay display_;
    EGLContext context_ = nullptr;
};

} // namespace

std::vector<DeviceAddress> egl_addresses() {
    std::vector<DeviceAddress> addresses{{Backend::egl_surfaceless, 0}};
    std::vector<EGLDeviceEXT> devices;
    try {
        devices = query_devices();
    } catch (const NoDeviceError&) {
        return addresses; // Opening it reports the missing library.
    }
    const char* software_only = std::getenv("LIBGL_ALWAYS_SOFTWARE");
    const bool with_gpus = software_only == nullptr || std::strcmp(software_only, "0") == 0;
    std::ptrdiff_t gpus = 0;
    for (std::size_t i = 0; i < devices.size(); ++i) {
        const DeviceAddress address{Backend::egl_device, static_cast<int>(i)};
        if (is_software(devices[i])) {
            addresses.push_back(address);
        } else if (with_gpus) {
            addresses.insert(addresses.begin() + gpus++, address);
        }
    }
    return addresses;
}

std::unique_ptr<NativeContext> create_egl_context(const DeviceAddress& address,
                                                  const ContextOptions& options) {
    return std::make_unique<EglContext>(address, options);
}

} // namespace glsort::support
