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

/// Sets `model_view`. A view matrix does not show its handedness, so `desc.forward` stays as it is.
template <class T, glm::qualifier Q>
void set_camera(DepthSortDesc& desc, const glm::mat<4, 4, T, Q>& model_view) noexcept {
    desc.model_view = to_matrix(model_view);
}

/// Also sets `projection`, for `desc.culling`, and if that is a perspective one, `desc.forward`.
template <class T, glm::qualifier Q, class U, glm::qualifier P>
void set_camera(DepthSortDesc& desc, const glm::mat<4, 4, T, Q>& model_view,
                const glm::mat<4, 4, U, P>& projection) noexcept {
    set_camera(desc, model_view);
    desc.projection = to_matrix(projection);
    // Under a perspective projection, w grows along the direction of view.
    if (projection[2][3] > 0) desc.forward = Forward::positive_z;
    if (projection[2][3] < 0) desc.forward = Forward::negative_z;
}

} // namespace glsort
