#include "gl/functions.hpp"

#include "base/message.hpp"

#include <charconv>

namespace glsort::detail::gl {
namespace {

template <class Function>
bool find(Loader loader, const char* name, Function& function) {
    function = reinterpret_cast<Function>(loader.get_proc(name, loader.user));
    return function != nullptr;
}

constexpr Enum extensions = 0x1F03;
constexpr Enum extension_count = 0x821D;

struct Version {
    bool is_es = false;
    std::pair<int, int> number;

    [[nodiscard]] bool is_gl(int major, int minor) const {
        return !is_es && number >= std::pair(major, minor);
    }
    [[nodiscard]] bool is_gles(int major, int minor) const {
        return is_es && number >= std::pair(major, minor);
    }
};

/// Reads the string, because asking an old context for the numbers raises a GL error.
Version parse_version(std::string_view text) {
    constexpr std::string_view es_prefix = "OpenGL ES ";
    Version parsed;
    parsed.is_es = starts_with(text, es_prefix);
    if (parsed.is_es) text.remove_prefix(es_prefix.size());
    const char* end = text.data() + text.size();
    const char* dot = std::from_chars(text.data(), end, parsed.number.first).ptr;
    if (dot != end) std::from_chars(dot + 1, end, parsed.number.second);
    return parsed;
}

Dialect dialect_of(Version context) {
    if (context.is_es) return context.is_gles(3, 2) ? Dialect::es_320 : Dialect::es_310;
    return context.is_gl(4, 5) ? Dialect::gl_450 : Dialect::gl_430;
}

/// Returns the name of a function that the context should have, and the loader does not find.
std::string find_functions(Loader loader, Version context, Functions& gl) {
    std::string missing;
    std::optional<std::string_view> suffix = "";
    const auto require = [&](const char* stem, auto& function) {
        if (suffix && !find(loader, concat(stem, *suffix).c_str(), function)) missing = concat(stem, *suffix);
    };
    // Loaders find functions that the context lacks, so they cannot tell. An extension's functions end in its
    // vendor's letters.
    const auto offers = [&](bool is_core, std::string_view extension = "") {
        suffix.reset();
        if (is_core) suffix = "";
        if (!is_core && !extension.empty() && gl.has_extension(extension)) suffix = extension.substr(3, 3);
        return suffix.has_value();
    };
#define GLSORT_LOAD(Answer, name, ...) require("gl" #name, gl.name);
    GLSORT_GL_CORE_FUNCTIONS(GLSORT_LOAD)
    if (!missing.empty()) return missing;

    gl.has.subroutines = offers(!context.is_es);
    GLSORT_GL_SUBROUTINE_FUNCTIONS(GLSORT_LOAD)
    gl.has.resets = offers(context.is_gl(4, 5) || context.is_gles(3, 2),
                           context.is_es ? "GL_EXT_robustness" : "GL_ARB_robustness");
    GLSORT_GL_RESET_FUNCTIONS(GLSORT_LOAD)
    gl.has.timers = offers(!context.is_es, "GL_EXT_disjoint_timer_query");
    GLSORT_GL_TIMER_FUNCTIONS(GLSORT_LOAD)
    gl.has.debug = offers(!context.is_es || context.is_gles(3, 2), "GL_KHR_debug");
    GLSORT_GL_DEBUG_FUNCTIONS(GLSORT_LOAD)
    gl.has.query_buffers = offers(context.is_gl(4, 4), "GL_ARB_query_buffer_object");
    if (!missing.empty()) return missing;

    // Sparse buffers only make a sort faster, so a loader that lacks their functions is not refused.
    const bool offers_sparse = offers(context.is_gl(4, 4) && gl.has_extension("GL_ARB_sparse_buffer"));
    GLSORT_GL_SPARSE_FUNCTIONS(GLSORT_LOAD)
#undef GLSORT_LOAD
    gl.has.sparse_buffers = offers_sparse && missing.empty();
    return "";
}

} // namespace

bool Functions::has_extension(std::string_view wanted) const {
    const Uint count = unsigned_integer(extension_count);
    for (Uint i = 0; i < count; ++i) {
        const auto* name = reinterpret_cast<const char*>(GetStringi(extensions, i));
        if (name != nullptr && name == wanted) return true;
    }
    return false;
}

Int Functions::integer(Enum what) const {
    Int value = 0;
    GetIntegerv(what, &value);
    return value;
}

Int Functions::indexed_integer(Enum what, Uint index) const {
    Int value = 0;
    GetIntegeri_v(what, index, &value);
    return value;
}

Int Functions::program_integer(Uint program, Enum what) const {
    Int value = 0;
    GetProgramiv(program, what, &value);
    return value;
}

std::string Functions::string(Enum what) const {
    const auto* text = reinterpret_cast<const char*>(GetString(what));
    return text != nullptr ? text : "";
}

Status load(Loader loader, Functions& functions) {
    if (loader.get_proc == nullptr) {
        return failure(StatusCode::no_context,
                       "the loader is null: pass a function such as glfwGetProcAddress");
    }
    const std::string found =
        find(loader, "glGetString", functions.GetString) ? functions.string(version) : "";
    if (found.empty()) {
        return failure(StatusCode::no_context,
                       "no OpenGL context is current on this thread, or the loader cannot find glGetString: ",
                       "make a context current first");
    }
    const Version context = parse_version(found);
    if (!context.is_gl(4, 3) && !context.is_gles(3, 1)) {
        return failure(StatusCode::unsupported, "the context is \"", found,
                       "\": create one of OpenGL 4.3 or OpenGL ES 3.1, or later");
    }
    functions.dialect = dialect_of(context);
    const std::string missing = find_functions(loader, context, functions);
    if (missing.empty()) return {};
    return failure(StatusCode::unsupported, "the loader cannot find ", missing, ", which is part of \"",
                   found, "\": pass the loader of the current context");
}

} // namespace glsort::detail::gl
