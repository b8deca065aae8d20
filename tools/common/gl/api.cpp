#include "common/gl/context.hpp"

#include <fmt/format.h>

#include <cstdlib>

namespace glsort::support {

std::string Api::title() const {
    return fmt::format("OpenGL {}{}.{}", is_es ? "ES " : "", major, minor);
}

std::optional<Api> find_api(std::string_view name) {
    for (const Api& api : apis) {
        if (api.name == name) return api;
    }
    return std::nullopt;
}

std::string list_apis() {
    std::string names;
    for (const Api& api : apis)
        names.append(names.empty() ? "" : ", ").append(api.name);
    return names;
}

Api default_api() {
    const char* name = std::getenv("GLSORT_API");
    if (name == nullptr || *name == '\0') return apis.front();
    if (const std::optional<Api> api = find_api(name)) return *api;
    throw NoDeviceError(fmt::format("GLSORT_API is \"{}\", not one of {}", name, list_apis()));
}

bool context_is_es() {
    return std::string_view(reinterpret_cast<const char*>(glGetString(GL_VERSION))).rfind("OpenGL ES", 0) ==
           0;
}

const char* glsl_version() {
    return context_is_es() ? "#version 310 es\n" : "#version 430\n";
}

} // namespace glsort::support
