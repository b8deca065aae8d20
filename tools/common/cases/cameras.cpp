#include "common/cases/cameras.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace glsort::support {
namespace {

struct Sphere {
    glm::dvec3 centre{0};
    double radius = 1;
};

Sphere bounds_of(const Words& positions) {
    // Farther points would overflow a squared distance.
    constexpr double limit = 1e15;
    glm::dvec3 low(limit);
    glm::dvec3 high(-limit);
    for (std::size_t i = 0; i < positions.size(); ++i) {
        const double value = bit_cast<float>(positions[i]);
        if (std::isnan(value) || std::abs(value) > limit) continue;
        const auto axis = static_cast<int>(i % 3);
        low[axis] = std::min(low[axis], value);
        high[axis] = std::max(high[axis], value);
    }
    if (low.x > high.x || low.y > high.y || low.z > high.z) return {};
    const double radius = glm::distance(low, high) / 2;
    return {(low + high) / 2.0, radius > 1e-6 ? radius : 1};
}

Matrix to_matrix(const glm::dmat4& source) {
    Matrix matrix{};
    for (std::size_t i = 0; i < matrix.size(); ++i) {
        matrix[i] = static_cast<float>(source[static_cast<int>(i / 4)][static_cast<int>(i % 4)]);
    }
    return matrix;
}

} // namespace

Camera place_camera(const DepthCase& depth, const Words& positions) {
    if (depth.given_camera) return *depth.given_camera;
    // In radii from the centre.
    const std::array<glm::dvec3, camera_count> eyes{
        {{0, 0, 1.25}, {0, 0, 0}, {0.6, 0.5, 0.4}, {-0.3, 0.4, 0.05}}};
    const std::array<glm::dvec3, camera_count> targets{
        {{0, 0, 0}, {0.8, 0.6, 0}, {0, 0, 0}, {0.5, 0.1, -0.1}}};
    const Sphere bounds = bounds_of(positions);
    const auto place = [&](const auto& points) {
        return bounds.centre + bounds.radius * points[depth.camera % camera_count];
    };

    const double z_near = 0.1 * bounds.radius;
    const double z_far = glm::distance(place(eyes), bounds.centre) + 0.5 * bounds.radius;
    const double x = 0.7 * z_near;
    const double y = 0.4 * z_near;
    glm::dmat4 view = glm::lookAtRH(place(eyes), place(targets), glm::dvec3(0, 1, 0));
    glm::dmat4 projection = depth.culling == Culling::frustum_zero_to_one
                                ? glm::frustumRH_ZO(-x, x, -y, y, z_near, z_far)
                                : glm::frustumRH_NO(-x, x, -y, y, z_near, z_far);
    if (depth.forward == Forward::positive_z) {
        const glm::dmat4 mirror = glm::scale(glm::dmat4(1), glm::dvec3(1, 1, -1));
        view = mirror * view;
        projection *= mirror;
    }
    Camera camera;
    camera.model_view = to_matrix(view);
    camera.projection = to_matrix(projection);
    camera.min_depth = static_cast<float>(z_near);
    camera.max_depth = static_cast<float>(z_far);
    return camera;
}

} // namespace glsort::support
