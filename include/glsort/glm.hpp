// Optional: glm's matrices for glsort. The library itself does not need glm.
//
//     glsort::DepthSortDesc desc;
//     glsort::set_camera(desc, view * model, projection);
#pragma once

#include <glsort/glsort.hpp>

#include <glm/mat4x4.hpp>

namespace glsort {

/// Doubles are rounded to floats, so multiply view and model first.
template <class T, glm::qualifier Q>
[[nodiscard]] Matrix to_matrix(const glm::mat<4, 4, T, Q>& matrix) noexcept {
    Matrix columns{};
    std::size_t next = 0;
    for (glm::length_t column = 0; column < 4; ++column) {
        for (glm::length_t row = 0; row < 4; ++row)
            columns[next++] = static_cast<float>(matrix[column][row]);
    }
    return columns;
}

/// Sets `model_view`. For a left-handed view, also set `desc.forward`.
template <class T, glm::qualifier Q>
void set_camera(DepthSortDesc& desc, const glm::mat<4, 4, T, Q>& model_view) noexcept {
    desc.model_view = to_matrix(model_view);
}

/// Also sets `projection`. It has an effect only if `desc.culling` is set.
template <class T, glm::qualifier Q, class U, glm::qualifier P>
void set_camera(DepthSortDesc& desc, const glm::mat<4, 4, T, Q>& model_view,
                const glm::mat<4, 4, U, P>& projection) noexcept {
    set_camera(desc, model_view);
    desc.projection = to_matrix(projection);
}

} // namespace glsort
