// Hands the layer's hooks to the program, however it asks for GL's functions: by linking, by dlsym, or from
// EGL or GLX. All handles of those two are pointers here, so that their headers are not needed.
#include "watch/layer/loader.hpp"

#include "watch/layer/watcher.hpp"

#include <dlfcn.h>

#include <atomic>
#include <cstring>
#include <map>
#include <mutex>

namespace glsort::watch {
namespace {

// Without `noexcept`, dlsym could not end in a jump to it.
using Lookup = void* (*)(void*, const char*) noexcept;

// It may be called before any constructor, as a sanitizer's runtime starts.
std::atomic<Lookup> found_dlsym{nullptr};

Lookup libc_dlsym() noexcept {
    for (const char* version : {"GLIBC_2.34", "GLIBC_2.17", "GLIBC_2.2.5", "GLIBC_2.0"}) {
        if (found_dlsym == nullptr)
            found_dlsym = reinterpret_cast<Lookup>(dlvsym(RTLD_NEXT, "dlsym", version));
    }
    return found_dlsym;
}

bool is_gl_name(const char* name) {
    if (name[0] == 'e') ++name;
    return name[0] == 'g' && name[1] == 'l' && name[2] >= 'A' && name[2] <= 'Z';
}

/// The layer exports its hooks and nothing else.
void* hook_for(const char* name) {
    static void* const layer = [] {
        Dl_info info{};
        dladdr(&found_dlsym, &info);
        return dlopen(info.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
    }();
    void* hook = is_gl_name(name) ? libc_dlsym()(layer, name) : nullptr;
    dlerror();
    return hook;
}

__attribute__((noinline)) void* gl_symbol(void* library, const char* name) noexcept {
    void* hook = hook_for(name);
    void* own = libc_dlsym()(library, name);
    return own != nullptr && hook != nullptr ? hook : own;
}

/// From EGL's or GLX's library, if the program has loaded it.
template <class Function = void*(const char*)>
Function* window_function(const char* name, int load = RTLD_NOLOAD) {
    for (const char* file : {"libEGL.so.1", "libGLX.so.0", "libGL.so.1"}) {
        if ((name[0] == 'e') != (std::strstr(file, "EGL") != nullptr)) continue;
        // The handle stays open, since functions from it are kept.
        if (void* library = dlopen(file, RTLD_LAZY | load))
            return reinterpret_cast<Function*>(libc_dlsym()(library, name));
    }
    return nullptr;
}

void* proc_address(const char* getter, const char* name) {
    const auto get = window_function(getter, RTLD_LOCAL);
    void* own = get == nullptr ? nullptr : get(name);
    void* hook = own == nullptr ? nullptr : hook_for(name);
    return hook != nullptr ? hook : own;
}

class Contexts {
public:
    static Contexts& all() {
        // Never destroyed, since the program may call GL as it exits.
        static auto* const contexts = new Contexts;
        return *contexts;
    }

    void* add(void* context, void* shared, const char* get_current) {
        const std::lock_guard lock(mutex_);
        if (context != nullptr) groups_[context] = shared != nullptr ? groups_[shared] : ++group_count_;
        getters_[get_current] = window_function<void*()>(get_current);
        return context;
    }

    /// Contexts that were made some other way count as one group.
    std::uint64_t current_group() {
        const std::lock_guard lock(mutex_);
        for (const auto& [name, get_current] : getters_) {
            if (void* context = get_current()) return groups_[context];
        }
        return 0;
    }

private:
    std::mutex mutex_;
    std::map<std::string, void* (*)()> getters_;
    std::map<void*, std::uint64_t> groups_;
    std::uint64_t group_count_ = 0;
};

template <class... Arguments>
void* create_context(const char* name, void* shared, Arguments... arguments) {
    using Create = void*(Arguments...);
    const bool is_egl = name[0] == 'e';
    Create* create =
        is_egl ? window_function<Create>(name, RTLD_LOCAL)
               : reinterpret_cast<Create*>(window_function("glXGetProcAddressARB", RTLD_LOCAL)(name));
    return Contexts::all().add(create(arguments...), shared,
                               is_egl ? "eglGetCurrentContext" : "glXGetCurrentContext");
}

} // namespace

std::uint64_t current_share_group() {
    return Contexts::all().current_group();
}

// What either getter returns serves every context of both.
void* driver_function(const char* name) {
    for (const char* getter : {"eglGetProcAddress", "glXGetProcAddressARB"}) {
        if (const auto get = window_function(getter)) return get(name);
    }
    return libc_dlsym()(RTLD_NEXT, name);
}

extern "C" {

// RTLD_NEXT depends on who calls, so the last call must be a jump. The build optimises this file for that.
// A search without a handle finds the layer's hooks by itself, in their turn after those of other wrappers.
void* dlsym(void* __restrict handle, const char* __restrict name) noexcept {
    if (handle != RTLD_NEXT && handle != RTLD_DEFAULT && is_gl_name(name)) return gl_symbol(handle, name);
    return libc_dlsym()(handle, name);
}

void* eglGetProcAddress(const char* name) {
    return proc_address("eglGetProcAddress", name);
}

void* glXGetProcAddress(const char* name) {
    return proc_address("glXGetProcAddressARB", name);
}

void* glXGetProcAddressARB(const char* name) {
    return proc_address("glXGetProcAddressARB", name);
}

void* eglCreateContext(void* display, void* config, void* shared, const int* attributes) {
    return create_context("eglCreateContext", shared, display, config, shared, attributes);
}

void* glXCreateContext(void* display, void* visual, void* shared, int direct) {
    return create_context("glXCreateContext", shared, display, visual, shared, direct);
}

void* glXCreateNewContext(void* display, void* config, int type, void* shared, int direct) {
    return create_context("glXCreateNewContext", shared, display, config, type, shared, direct);
}

void* glXCreateContextAttribsARB(void* display, void* config, void* shared, int direct,
                                 const int* attributes) {
    return create_context("glXCreateContextAttribsARB", shared, display, config, shared, direct, attributes);
}

unsigned eglSwapBuffers(void* display, void* surface) {
    static const auto swap = window_function<unsigned(void*, void*)>("eglSwapBuffers", RTLD_LOCAL);
    const unsigned is_shown = swap(display, surface);
    end_frame();
    return is_shown;
}

#define GLSORT_SWAP_WITH_DAMAGE(name)                                                                        \
    unsigned name(void* display, void* surface, const int* rectangles, int count) {                          \
        const unsigned is_shown = DRIVER(name)(display, surface, rectangles, count);                         \
        end_frame();                                                                                         \
        return is_shown;                                                                                     \
    }
GLSORT_SWAP_WITH_DAMAGE(eglSwapBuffersWithDamageEXT)
GLSORT_SWAP_WITH_DAMAGE(eglSwapBuffersWithDamageKHR)

void glXSwapBuffers(void* display, unsigned long drawable) {
    static const auto swap = window_function<void(void*, unsigned long)>("glXSwapBuffers", RTLD_LOCAL);
    swap(display, drawable);
    end_frame();
}

} // extern "C"

} // namespace glsort::watch
