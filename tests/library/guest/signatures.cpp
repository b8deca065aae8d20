// The library declares GL for itself, and a sanitizer needs the exact types of the functions that it calls.
#include "gl/functions.hpp"

#include <glad/gl.h>

#define CHECK_SIGNATURE(Answer, name, ...)                                                                   \
    static_assert(std::is_same_v<decltype(glsort::detail::gl::Functions::name), decltype(glad_gl##name)>);
GLSORT_GL_FUNCTIONS(CHECK_SIGNATURE)
