/* A consumer's own context, made with nothing of glsort's. For C and C++. */
#pragma once

/* NOLINTBEGIN(modernize-*): C reads this too. */
typedef void (*GlProc)(void);

#ifdef _WIN32
#include <windows.h>

static GlProc get_proc(const char* name) {
    const PROC proc = wglGetProcAddress(name);
    return (GlProc)(proc ? proc : GetProcAddress(GetModuleHandleA("opengl32.dll"), name));
}

static int open_context(void) {
    HDC surface = GetDC(CreateWindowA("STATIC", "", WS_POPUP, 0, 0, 16, 16, NULL, NULL, NULL, NULL));
    static PIXELFORMATDESCRIPTOR format;
    format.nSize = sizeof format;
    format.dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL;
    return SetPixelFormat(surface, ChoosePixelFormat(surface, &format), &format) &&
           wglMakeCurrent(surface, wglCreateContext(surface));
}

#else
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stddef.h>

static GlProc get_proc(const char* name) {
    return eglGetProcAddress(name);
}

static int open_context(void) {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API)) return 0;
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5, EGL_NONE};
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    return context != EGL_NO_CONTEXT && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
}
#endif
/* NOLINTEND(modernize-*) */
