// Generates the vertices of a depth sort, and places its camera.
#include "common/cases/generators.hpp"
#include "common/cases/operations/depth.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <algorithm>
#include <cmath>

namespace glsort::support {
namespace {

constexpr std::uint64_t object_stream = 0x500000000;
constexpr std::uint64_t radius_stream = 0x600000000;
/// This is fewer vertices than 16 bits can number, so that a list can stray past them.
constexpr std::uint64_t most_short_vertices = 60000;

/// From -1 to 1, in steps that floats hold exactly.
float signed_unit(std::uint64_t random) {
    return static_cast<float>(random % 513) / 256 - 1;
}

/// Given positions repeat if there are too few.
Words positions_of(const Case& c, std::uint64_t vertices) {
    if (!c.input) return generate_positions(c.distribution, vertices, c.seed);
    Words positions(3 * vertices);
    for (std::size_t i = 0; i < positions.size() && !c.input->empty(); ++i)
        positions[i] = (*c.input)[i % c.input->size()];
    return positions;
}

void store_positions(PositionFormat format, Mesh& mesh) {
    if (format == PositionFormat::f32) return;
    for (std::uint32_t& word : mesh.positions) {
        if (format == PositionFormat::f16) {
            word =
                widen_key(KeyType::f16, mesh.stored_positions.emplace_back(narrow_key(KeyType::f16, word)));
            continue;
        }
        const double share = (double{bit_cast<float>(word)} + 10) / 20;
        const auto number = static_cast<std::uint32_t>(share > 0 ? std::min(share, 1.0) * UINT16_MAX : 0);
        mesh.stored_positions.push_back(number);
        word = bit_cast<std::uint32_t>(static_cast<float>(number) * (1.0F / UINT16_MAX));
    }
}

void add_objects(const Case& c, std::uint64_t vertices, float scene_size, Mesh& mesh) {
    const std::uint32_t objects = c.own<DepthOptions>().objects;
    const std::uint32_t matrices = std::max(objects, c.own<DepthOptions>().instances);
    std::uint64_t draws = 0;
    const auto draw = [&] { return random_bits(c.seed ^ object_stream, draws++); };
    for (std::uint32_t object = 0; object < matrices; ++object) {
        Matrix& matrix = mesh.transforms.emplace_back(identity_matrix);
        for (std::size_t i = 0; i < matrix.size(); ++i) {
            if (i % 4 != 3) matrix[i] += signed_unit(draw()) / 8 * (i < 12 ? 1 : scene_size);
        }
    }
    for (std::uint64_t vertex = 0; objects != 0 && vertex < vertices; ++vertex) {
        const bool strays = !c.input && draw() >> 54 == 0;
        const std::uint64_t past_the_end = objects + (vertex % 2 << 28);
        mesh.transform_indices.push_back(
            static_cast<std::uint32_t>(strays ? past_the_end : vertex * objects / vertices));
    }
}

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

Mesh make_mesh(const Case& c) {
    const auto& depth = c.own<DepthOptions>();
    const std::uint64_t corners = c.capacity() * depth.corners();
    std::uint64_t vertices = depth.index_list ? c.capacity() : corners;
    if (depth.index_list && depth.index_type == IndexType::u16)
        vertices = std::min(vertices, most_short_vertices);

    Mesh mesh;
    mesh.positions = positions_of(c, vertices);
    store_positions(depth.position_format, mesh);
    const float scene_size = depth.position_format == PositionFormat::unorm16 ? 1 : 16;
    add_objects(c, vertices, scene_size, mesh);
    for (std::uint64_t vertex = 0; depth.radii && vertex < vertices; ++vertex) {
        const float unit = signed_unit(random_bits(c.seed ^ radius_stream, vertex));
        mesh.radii.push_back(bit_cast<std::uint32_t>(unit * unit * scene_size / 16));
    }
    mesh.corners =
        depth.index_list ? generate_index_list(corners, vertices, c.seed) : positions_up_to(corners);
    if (depth.index_list) {
        for (std::uint32_t& vertex : mesh.corners)
            vertex &= UINT32_MAX >> (32 - depth.index_bits());
    }
    return mesh;
}

Camera place_camera(const Case& c, const Words& positions) {
    if (c.given_camera) return *c.given_camera;
    const auto& depth = c.own<DepthOptions>();
    // These points are in radii from the centre.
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

Words matrix_words(const Camera& camera) {
    Words words;
    for (const Matrix& matrix : {camera.model_view, camera.projection})
        std::transform(matrix.begin(), matrix.end(), std::back_inserter(words),
                       bit_cast<std::uint32_t, float>);
    return words;
}

} // namespace glsort::support
