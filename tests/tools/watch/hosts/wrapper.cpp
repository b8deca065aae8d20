// A library to preload beside the layer, as an overlay or a profiler is. It finds what it wraps with
// RTLD_NEXT.
#include <dlfcn.h>

#include <cstdio>
#include <cstdlib>

namespace {

template <class Function>
Function* next(Function& /*own*/, const char* name) {
    return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

} // namespace

extern "C" {

[[gnu::visibility("default")]] void glDispatchCompute(unsigned x, unsigned y, unsigned z) {
    std::puts("the wrapper saw a dispatch");
    next(glDispatchCompute, "glDispatchCompute")(x, y, z);
}

// Only the making of a twin calls this, so it can play a driver that aborts on one.
[[gnu::visibility("default")]] int spvc_compiler_compile(void* compiler, const char** glsl) {
    if (std::getenv("ABORT_IN_TWIN") != nullptr) std::abort();
    return next(spvc_compiler_compile, "spvc_compiler_compile")(compiler, glsl);
}

} // extern "C"
