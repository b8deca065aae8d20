// GLEW's header cannot share a file with glad's, so the host that uses it stands apart.
#pragma once

#include <glsort/glsort.hpp>

#include <cstdint>
#include <vector>

namespace glsort::test {

struct GlewFrame {
    bool loaded = false;
    Status status;
    std::vector<std::uint32_t> keys;
    bool binding_kept = false;
    bool gl_error = false;
};

/// Loads GLEW for the current context, and does all of its own GL work through it.
GlewFrame sort_in_glew_host(Loader loader, const std::vector<std::uint32_t>& keys);

} // namespace glsort::test
