// The versions of OpenGL that a context can be asked for.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace glsort::support {

/// A driver may answer with a later version.
struct Api {
    /// As --api and GLSORT_API take it.
    std::string_view name;
    bool is_es;
    int major;
    int minor;

    /// Such as "OpenGL ES 3.1".
    [[nodiscard]] std::string title() const;
};

inline constexpr std::array apis{Api{"gl4.5", false, 4, 5}, Api{"gl4.4", false, 4, 4},
                                 Api{"gl4.3", false, 4, 3}, Api{"es3.2", true, 3, 2},
                                 Api{"es3.1", true, 3, 1}};

std::optional<Api> find_api(std::string_view name);
/// Their names, with commas.
std::string list_apis();
/// The one that GLSORT_API names, or OpenGL 4.5. Throws NoDeviceError for an unknown name.
Api default_api();

/// This asks the current context.
bool context_is_es();
/// The first line of a shader for the current context.
const char* glsl_version();

} // namespace glsort::support
