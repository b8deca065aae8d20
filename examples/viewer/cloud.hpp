// The discs to draw: from a PLY file, or generated.
#pragma once

#include "ply.hpp"

#include <glm/vec3.hpp>

#include <vector>

namespace viewer {

/// One vertex. The sorter reads `position` straight from the vertex buffer.
struct Disc {
    glm::vec3 position;
    /// The standard deviation of its Gaussian fall-off.
    float sigma;
    ply::Color color;
};

/// Which of the file's axes points up.
enum class Up { automatic, y, z, minus_y, minus_z };

/// Turned so that +Y is up, and fitted to the unit sphere but for outliers. Points whose position or size is
/// not finite are left out. Without colours, they are coloured by height.
std::vector<Disc> to_discs(const ply::Cloud& cloud, Up up);

/// Three linked rings, one after the other, so that drawing them unsorted visibly unlinks them.
std::vector<Disc> generate_rings(std::size_t count);

} // namespace viewer
