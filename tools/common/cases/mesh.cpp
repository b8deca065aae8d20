#include "common/cases/mesh.hpp"

#include "common/cases/generators.hpp"
#include "common/cases/key_order.hpp"

#include <algorithm>

namespace glsort::support {
namespace {

constexpr std::uint64_t object_stream = 0x500000000;
constexpr std::uint64_t radius_stream = 0x600000000;
/// Fewer than 16 bits can number, so that a list can stray past them.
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
    std::uint64_t draws = 0;
    const auto draw = [&] { return random_bits(c.seed ^ object_stream, draws++); };
    for (std::uint32_t object = 0; object < c.depth.objects; ++object) {
        Matrix& matrix = mesh.transforms.emplace_back(identity_matrix);
        for (std::size_t i = 0; i < matrix.size(); ++i) {
            if (i % 4 != 3) matrix[i] += signed_unit(draw()) / 8 * (i < 12 ? 1 : scene_size);
        }
    }
    for (std::uint64_t vertex = 0; vertex < vertices; ++vertex) {
        const bool strays = !c.input && draw() >> 54 == 0;
        const std::uint64_t past_the_end = c.depth.objects + (vertex % 2 << 28);
        mesh.transform_indices.push_back(
            static_cast<std::uint32_t>(strays ? past_the_end : vertex * c.depth.objects / vertices));
    }
}

} // namespace

Mesh make_mesh(const Case& c) {
    const DepthCase& depth = c.depth;
    const std::uint64_t corners = c.capacity() * depth.corners();
    std::uint64_t vertices = depth.index_list ? c.capacity() : corners;
    if (depth.index_list && depth.index_type == IndexType::u16)
        vertices = std::min(vertices, most_short_vertices);

    Mesh mesh;
    mesh.positions = positions_of(c, vertices);
    store_positions(depth.position_format, mesh);
    const float scene_size = depth.position_format == PositionFormat::unorm16 ? 1 : 16;
    if (depth.objects != 0) add_objects(c, vertices, scene_size, mesh);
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

} // namespace glsort::support
