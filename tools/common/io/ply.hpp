// Reads points or Gaussian splats: from PLY in any of its forms, or from a .splat file.
#pragma once

#include "common/io/input_error.hpp"

#include <array>
#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <vector>

namespace ply {

using Position = std::array<double, 3>;
using Color = std::array<std::uint8_t, 4>;

struct Shape {
    /// The standard deviation along each of the Gaussian's own axes.
    std::array<float, 3> sigmas{};
    /// A quaternion of any length, as w, x, y, z.
    std::array<float, 4> rotation{1, 0, 0, 0};
};

struct Cloud {
    /// As the file has them, NaN and infinity included.
    std::vector<Position> positions;
    /// RGBA for each position, or empty. Alpha is 255 where the file has none.
    std::vector<Color> colors;
    /// Only for Gaussian splats.
    std::vector<Shape> shapes;
    /// Whether the file says so.
    bool z_is_up = false;
};

/// The message says what is wrong and where.
using Error = glsort::tool::InputError;

/// Rounds, and gives infinity past the greatest float.
float to_float(double value);

/// Other elements and properties are checked and ignored. Throws `Error` if the file is of another format, or
/// holds less or more than its header declares.
Cloud read(const std::filesystem::path& file);
/// PLY. The stream must be binary and able to seek.
Cloud read(std::istream& stream);

} // namespace ply
