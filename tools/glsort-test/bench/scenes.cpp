#include "bench/scenes.hpp"

#include "common/cases/generators.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/constants.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <random>

namespace glsort::tool {
namespace {

using glm::vec3;
using support::Words;
using Points = std::vector<vec3>;

class Dice {
public:
    /// From 0 up to 1.
    float fraction() { return static_cast<float>(support::random_bits(1, drawn_++) >> 40) * 0x1p-24F; }
    vec3 in_cube() { return 2.0F * vec3{fraction(), fraction(), fraction()} - 1.0F; }
    vec3 direction() { return glm::normalize(in_cube() + in_cube() + in_cube()); }

private:
    std::uint64_t drawn_ = 0;
};

/// Neighbours in a scan's file are neighbours in space, so each blob's points follow one another.
Points generated_splats() {
    Dice dice;
    Points points;
    for (int blob = 0; blob < 500; ++blob) {
        const vec3 centre = dice.in_cube() * vec3{1, 0.2, 1};
        const float radius = 0.01F + 0.2F * dice.fraction() * dice.fraction();
        for (int i = 0; i < 1000; ++i)
            points.push_back(centre + radius * dice.direction());
    }
    return points;
}

Points generated_room() {
    Dice dice;
    Points points(100000);
    for (vec3& point : points) {
        const vec3 ray = dice.direction();
        const vec3 walls = glm::abs(ray) / vec3{4, 3, 1.5};
        point = ray / std::max({walls.x, walls.y, walls.z});
    }
    return points;
}

/// Centres the points, and scales them to a mean distance of 1.
Points cloud_of(const Words& scan, Points (*stand_in)()) {
    Points points(scan.size() / 3);
    for (std::size_t i = 0; i < 3 * points.size(); ++i)
        points[i / 3][static_cast<int>(i % 3)] = support::bit_cast<float>(scan[i]);
    if (points.empty()) points = stand_in();

    const auto size = static_cast<double>(points.size());
    glm::dvec3 centre{0};
    for (const vec3& point : points)
        centre += glm::dvec3(point) / size;
    double radius = 0;
    for (const vec3& point : points)
        radius += glm::distance(glm::dvec3(point), centre) / size;
    for (vec3& point : points)
        point = (glm::dvec3(point) - centre) / radius;
    return points;
}

Points resized(const Points& cloud, std::uint64_t count) {
    Points points(count);
    const std::uint64_t spread = std::max<std::uint64_t>(cloud.size(), count);
    glm::mat3 turn(1);
    for (std::uint64_t i = 0; i < count; ++i) {
        const std::uint64_t number = i * spread / count;
        if (number != 0 && number % cloud.size() == 0)
            turn = turn * glm::mat3(glm::rotate(glm::mat4(1), 2.4F, vec3{0.2, 1, 0.1}));
        points[i] = turn * cloud[number % cloud.size()];
    }
    return points;
}

Matrix to_matrix(const glm::mat4& source) {
    Matrix matrix{};
    std::copy_n(glm::value_ptr(source), matrix.size(), matrix.begin());
    return matrix;
}

} // namespace

const char* to_string(SceneKind kind) {
    return std::array{"splats", "room", "background", "ties"}.at(static_cast<std::size_t>(kind));
}

Words scene_positions(SceneKind kind, const Scans& scans, std::uint64_t count) {
    Points points = resized(kind == SceneKind::room ? cloud_of(scans.room, generated_room)
                                                    : cloud_of(scans.splats, generated_splats),
                            count);
    Dice dice;
    for (vec3& point : points) {
        if (kind == SceneKind::background && dice.fraction() < 0.25F)
            point = dice.direction() * (50 + 450 * dice.fraction());
        if (kind == SceneKind::ties && dice.fraction() < 1 / 3.0F) point = vec3{0};
    }
    if (kind == SceneKind::background) std::shuffle(points.begin(), points.end(), std::mt19937_64(count));

    Words words(3 * count);
    for (std::size_t i = 0; i < words.size(); ++i)
        words[i] = support::bit_cast<std::uint32_t>(points[i / 3][static_cast<int>(i % 3)]);
    return words;
}

support::Camera scene_camera(SceneKind kind, double degrees, float field_of_view) {
    const auto angle = static_cast<float>(glm::radians(degrees));
    const vec3 eye = (kind == SceneKind::room ? 0.8F : 3.0F) * vec3{std::cos(angle), 0.4, std::sin(angle)};
    support::Camera camera;
    camera.model_view = to_matrix(glm::lookAtRH(eye, vec3{0}, vec3{0, 1, 0}));
    camera.projection =
        to_matrix(glm::perspectiveRH_NO(glm::radians(field_of_view), 16 / 9.0F, 0.05F, 1000.0F));
    camera.max_depth = kind == SceneKind::background ? 500 : 10;
    return camera;
}

} // namespace glsort::tool
