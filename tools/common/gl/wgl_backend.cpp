// A hidden window on Windows. It needs only the system's libraries, so glsort-test.exe is one file.
#ifdef _WIN32

#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

#include "common/gl/backends.hpp"

#include <cstdint>

namespace glsort::support {
namespace {

// From WGL_ARB_create_context, its _profile and its _robustness.
constexpr int major_version = 0x2091;
constexpr int minor_version = 0x2092;
constexpr int context_flags = 0x2094;
constexpr int debug_bit = 1;
constexpr int profile_mask = 0x9126;
constexpr int es_bit = 0x4;
constexpr int core_bit = 1;
constexpr int compatibility_bit = 2;
constexpr int reset_strategy = 0x8256;
constexpr int lose_context_on_reset = 0x8252;
using CreateContext = HGLRC(WINAPI*)(HDC, HGLRC, const int*);

[[noreturn]] void fail(const std::string& what) {
    throw NoDeviceError(what + " (Windows error " + std::to_string(GetLastError()) + ")");
}

struct DeleteWindow {
    void operator()(HWND window) const { DestroyWindow(window); }
};
struct DeleteContext {
    void operator()(HGLRC context) const { wglDeleteContext(context); }
};
using OwnedWindow = std::unique_ptr<std::remove_pointer_t<HWND>, DeleteWindow>;
using OwnedContext = std::unique_ptr<std::remove_pointer_t<HGLRC>, DeleteContext>;

OwnedWindow create_window() {
    WNDCLASSW type{};
    type.style = CS_OWNDC;
    type.lpfnWndProc = DefWindowProcW;
    type.hInstance = GetModuleHandleW(nullptr);
    type.lpszClassName = L"glsort";
    if (RegisterClassW(&type) == 0 && GetLastError() != ERROR_CLASS_ALREADY_EXISTS) fail("no window class");
    OwnedWindow window(CreateWindowExW(0, type.lpszClassName, L"glsort",
                                       WS_POPUP | WS_CLIPCHILDREN | WS_CLIPSIBLINGS, 0, 0, 64, 64, nullptr,
                                       nullptr, type.hInstance, nullptr));
    if (!window) fail("cannot open a window");
    return window;
}

void set_pixel_format(HDC surface) {
    PIXELFORMATDESCRIPTOR wanted{};
    wanted.nSize = sizeof wanted;
    wanted.nVersion = 1;
    wanted.dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER;
    wanted.cColorBits = 24;
    const int format = ChoosePixelFormat(surface, &wanted);
    if (format == 0 || SetPixelFormat(surface, format, &wanted) == FALSE) fail("no OpenGL pixel format");
}

Loader::Proc find_proc(const char* name) {
    PROC proc = wglGetProcAddress(name);
    // OpenGL 1.1 is only in the DLL, and some drivers say so with a small number instead of null.
    const auto number = reinterpret_cast<std::intptr_t>(proc);
    if (number >= -1 && number <= 3) proc = GetProcAddress(GetModuleHandleW(L"opengl32.dll"), name);
    return reinterpret_cast<Loader::Proc>(proc);
}

OwnedContext create_context(HDC surface, Api api, const ContextOptions& options) {
    // Only a current context can find the function that creates a modern one.
    const OwnedContext first(wglCreateContext(surface));
    if (!first || wglMakeCurrent(surface, first.get()) == FALSE) fail("cannot create a context");
    const auto create = reinterpret_cast<CreateContext>(find_proc("wglCreateContextAttribsARB"));
    if (create == nullptr)
        throw NoDeviceError("the driver has no modern OpenGL: install the GPU vendor's own");

    const auto attempt = [&](bool reset_notification) {
        std::vector<int> attributes{major_version, api.major, minor_version, api.minor};
        attributes.insert(attributes.end(), {context_flags, options.debug ? debug_bit : 0});
        const int desktop_bit = options.compatibility_profile ? compatibility_bit : core_bit;
        attributes.insert(attributes.end(), {profile_mask, api.is_es ? es_bit : desktop_bit});
        if (reset_notification) attributes.insert(attributes.end(), {reset_strategy, lose_context_on_reset});
        attributes.push_back(0);
        return OwnedContext(create(surface, static_cast<HGLRC>(options.shares_with), attributes.data()));
    };
    OwnedContext context = attempt(options.reset_notification);
    if (!context && options.reset_notification) context = attempt(false);
    if (!context) fail(("the driver has no " + api.title()).c_str());
    return context;
}

class WglContext final : public NativeContext {
public:
    WglContext(Api api, const ContextOptions& options)
        : window_(create_window()), surface_(GetDC(window_.get())) {
        set_pixel_format(surface_);
        context_ = create_context(surface_, api, options);
    }

    void make_current() override {
        if (wglMakeCurrent(surface_, context_.get()) == FALSE) fail("cannot make the context current");
    }
    void release() override { wglMakeCurrent(nullptr, nullptr); }
    [[nodiscard]] void* handle() const override { return context_.get(); }
    [[nodiscard]] Loader::Proc get_proc(const char* name) const override { return find_proc(name); }

private:
    OwnedWindow window_;
    HDC surface_;
    OwnedContext context_;
};

} // namespace

bool has_display() {
    return true;
}

std::unique_ptr<NativeContext> create_window_context(Api api, const ContextOptions& options) {
    return std::make_unique<WglContext>(api, options);
}

} // namespace glsort::support

// On laptops with two GPUs, these ask NVIDIA's and AMD's drivers for the faster one.
extern "C" {
__declspec(dllexport) DWORD NvOptimusEnablement = 1;
__declspec(dllexport) int AmdPowerXpressRequestHighPerformance = 1;
}

#endif
