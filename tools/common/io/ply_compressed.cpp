#include "common/io/ply_compressed.hpp"

#include "common/io/ply_columns.hpp"
#include "common/io/ply_rows.hpp"

#include <algorithm>
#include <cmath>

namespace ply {
namespace {

using Triple = std::array<double, 3>;

constexpr std::size_t splats_a_chunk = 256;

struct Bounds {
    Triple low{0, 0, 0};
    Triple high{1, 1, 1};

    [[nodiscard]] Triple at(Triple fractions) const {
        for (std::size_t i = 0; i < fractions.size(); ++i)
            fractions[i] = low[i] + fractions[i] * (high[i] - low[i]);
        return fractions;
    }
};

struct Chunk {
    Bounds position;
    Bounds log_sigma;
    Bounds color;
};

Bounds bounds_of(const Row& row, const Columns<6>& columns) {
    if (!columns) return {};
    const auto [x0, y0, z0, x1, y1, z1] = *columns;
    return {{row[x0], row[y0], row[z0]}, {row[x1], row[y1], row[z1]}};
}

double fraction(std::uint32_t word, int first_bit, int bits) {
    const std::uint32_t greatest = (1U << bits) - 1;
    return static_cast<double>(word >> first_bit & greatest) / greatest;
}

Triple unpack_11_10_11(std::uint32_t word) {
    return {fraction(word, 21, 11), fraction(word, 11, 10), fraction(word, 0, 11)};
}

// The top two bits name the greatest component, which is left out. The others lie within sqrt(1/2) of 0.
std::array<float, 4> unpack_rotation(std::uint32_t word) {
    std::array<float, 4> rotation{};
    const std::size_t greatest = word >> 30;
    double squares = 0;
    int first_bit = 20;
    for (std::size_t i = 0; i < rotation.size(); ++i) {
        if (i == greatest) continue;
        const double component = (fraction(word, first_bit, 10) - 0.5) * std::sqrt(2.0);
        rotation[i] = to_float(component);
        squares += component * component;
        first_bit -= 10;
    }
    rotation[greatest] = to_float(std::sqrt(std::max(1 - squares, 0.0)));
    return rotation;
}

void append(const Row& row, const std::array<std::size_t, 4>& columns, const Chunk& chunk, Cloud& cloud) {
    std::array<std::uint32_t, 4> words{};
    std::transform(columns.begin(), columns.end(), words.begin(), [&](std::size_t column) {
        if (!(row[column] >= 0 && row[column] <= UINT32_MAX)) throw Error("a packed value is no 32-bit word");
        return static_cast<std::uint32_t>(row[column]);
    });
    const auto [position, rotation, scale, color] = words;
    const auto [x, y, z] = chunk.log_sigma.at(unpack_11_10_11(scale));
    const auto [r, g, b] =
        chunk.color.at({fraction(color, 24, 8), fraction(color, 16, 8), fraction(color, 8, 8)});
    cloud.positions.push_back(chunk.position.at(unpack_11_10_11(position)));
    cloud.shapes.push_back(
        {{to_float(std::exp(x)), to_float(std::exp(y)), to_float(std::exp(z))}, unpack_rotation(rotation)});
    cloud.colors.push_back({to_byte(r), to_byte(g), to_byte(b), to_byte(fraction(color, 0, 8))});
}

} // namespace

Cloud read_compressed(const Header& header, Input& input, const Element& vertex) {
    const auto packed =
        find_columns(vertex, "packed_position", "packed_rotation", "packed_scale", "packed_color");
    if (!packed) throw Error("a compressed vertex needs packed_rotation, packed_scale and packed_color too");
    const Element* const chunk = find_element(header, "chunk");
    if (chunk == nullptr || chunk > &vertex)
        throw Error("compressed vertices need a \"chunk\" element before them");
    const auto positions = find_columns(*chunk, "min_x", "min_y", "min_z", "max_x", "max_y", "max_z");
    const auto scales = find_columns(*chunk, "min_scale_x", "min_scale_y", "min_scale_z", "max_scale_x",
                                     "max_scale_y", "max_scale_z");
    if (!positions || !scales) throw Error("a chunk needs min_x to max_z, and min_scale_x to max_scale_z");
    // Older files have no bounds for colours.
    const auto colors = find_columns(*chunk, "min_r", "min_g", "min_b", "max_r", "max_g", "max_b");
    check_counts(header, input);
    if (vertex.count > chunk->count * splats_a_chunk) {
        throw Error(std::to_string(chunk->count) + " chunks are too few for " + std::to_string(vertex.count) +
                    " vertices");
    }

    std::vector<Chunk> chunks;
    Cloud cloud;
    read_rows(header, input, [&](const Element& element, const Row& row) {
        if (&element == chunk)
            chunks.push_back({bounds_of(row, positions), bounds_of(row, scales), bounds_of(row, colors)});
        if (&element == &vertex) append(row, *packed, chunks[cloud.positions.size() / splats_a_chunk], cloud);
    });
    return cloud;
}

} // namespace ply
