// Gives meaning to the properties of a vertex.
#include "common/io/ply.hpp"

#include "common/io/ply_columns.hpp"
#include "common/io/ply_compressed.hpp"
#include "common/io/ply_rows.hpp"

#include <cmath>
#include <limits>

namespace ply {
namespace {

/// Where the properties that matter stand in a row.
class VertexLayout {
public:
    explicit VertexLayout(const Element& vertex)
        : vertex_(vertex), position_(find_columns(vertex, "x", "y", "z")),
          color_(find_columns(vertex, "red", "green", "blue")), alpha_(find_column(vertex, "alpha")),
          harmonics_(find_columns(vertex, "f_dc_0", "f_dc_1", "f_dc_2")),
          opacity_(find_column(vertex, "opacity")), scales_(find_columns(vertex, "scale_0", "scale_1")),
          thickness_(find_column(vertex, "scale_2")),
          rotation_(find_columns(vertex, "rot_0", "rot_1", "rot_2", "rot_3")) {
        if (!position_) throw Error("the vertex element needs the properties x, y and z");
        if (!color_) color_ = find_columns(vertex, "diffuse_red", "diffuse_green", "diffuse_blue");
        if (!color_) color_ = find_columns(vertex, "r", "g", "b");
    }

    void append(const Row& row, Cloud& cloud) const {
        const auto [x, y, z] = *position_;
        cloud.positions.push_back({row[x], row[y], row[z]});
        if (harmonics_ && opacity_ && scales_) {
            cloud.colors.push_back(splat_color(row));
            cloud.shapes.push_back(splat_shape(row));
        } else if (color_) {
            const auto [r, g, b] = *color_;
            const std::uint8_t alpha = alpha_ ? channel(row, *alpha_) : std::uint8_t{255};
            cloud.colors.push_back({channel(row, r), channel(row, g), channel(row, b), alpha});
        }
    }

private:
    [[nodiscard]] std::uint8_t channel(const Row& row, std::size_t column) const {
        const Type type = vertex_.properties[column].type;
        if (type.kind == Type::Kind::real) return to_byte(row[column]);
        const bool is_16_bit = type.kind == Type::Kind::unsigned_integer && type.bytes == 2;
        return to_byte(row[column] / (is_16_bit ? 65535 : 255));
    }

    // Splat files hold the constant term of spherical harmonics, and opacity before its sigmoid.
    [[nodiscard]] Color splat_color(const Row& row) const {
        constexpr double constant_harmonic = 0.28209479177387814;
        const auto shade = [&](std::size_t i) {
            return to_byte(0.5 + constant_harmonic * row[(*harmonics_)[i]]);
        };
        return {shade(0), shade(1), shade(2), to_byte(1 / (1 + std::exp(-row[*opacity_])))};
    }

    // They hold the logarithm of each axis. Flat splats have only two.
    [[nodiscard]] Shape splat_shape(const Row& row) const {
        const auto sigma = [&](std::size_t column) { return to_float(std::exp(row[column])); };
        Shape shape{{sigma((*scales_)[0]), sigma((*scales_)[1]), thickness_ ? sigma(*thickness_) : 0}};
        for (std::size_t i = 0; rotation_ && i < shape.rotation.size(); ++i)
            shape.rotation[i] = to_float(row[(*rotation_)[i]]);
        return shape;
    }

    const Element& vertex_;
    Columns<3> position_;
    Columns<3> color_;
    Column alpha_;
    Columns<3> harmonics_;
    Column opacity_;
    Columns<2> scales_;
    Column thickness_;
    Columns<4> rotation_;
};

Cloud read_plain(const Header& header, Input& input, const Element& vertex) {
    const VertexLayout layout(vertex);
    check_counts(header, input);
    Cloud cloud;
    cloud.positions.reserve(static_cast<std::size_t>(vertex.count));
    read_rows(header, input, [&](const Element& element, const Row& row) {
        if (&element == &vertex) layout.append(row, cloud);
    });
    return cloud;
}

} // namespace

float to_float(double value) {
    const float infinity = std::numeric_limits<float>::infinity();
    if (std::abs(value) > std::numeric_limits<float>::max()) return value < 0 ? -infinity : infinity;
    return static_cast<float>(value);
}

Cloud read(std::istream& stream) {
    Input input(stream);
    const Header header = read_header(input);
    const Element* const vertex = find_element(header, "vertex");
    if (vertex == nullptr) throw Error("the header declares no \"vertex\" element");
    const bool compressed = find_column(*vertex, "packed_position").has_value();
    Cloud cloud = compressed ? read_compressed(header, input, *vertex) : read_plain(header, input, *vertex);
    cloud.z_is_up = header.z_is_up;
    return cloud;
}

} // namespace ply
