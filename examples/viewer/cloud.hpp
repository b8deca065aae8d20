// The splats to draw: from files, or generated.
#pragma once

#include "common/io/ply.hpp"

#include <glm/vec3.hpp>

#include <vector>

namespace viewer {

/// A splat is drawn out to this many standard deviations.
inline constexpr float reach_in_sigmas = 3;

/// One vertex, which the sorter reads straight from the vertex buffer.
struct Splat {
    glm::vec3 position;
    /// Of a sphere that holds all of it.
    float radius;
    /// Its covariance matrix: xx, yy, zz, and then xy, xz, yz.
    glm::vec3 variances;
    glm::vec3 covariances;
    ply::Color color;
};

/// Which of the files' axes points up.
enum class Up { automatic, y, z, minus_y, minus_z };

/// The clouds share their coordinates. Together they are turned so that +Y is up, and fitted to the unit
/// sphere but for outliers. Points whose position or shape is not finite are left out. Those without a shape
/// are round, and those without a colour get their height's. `scale` multiplies each one's size.
std::vector<Splat> to_splats(const std::vector<ply::Cloud>& clouds, Up up, float scale = 1);

/// Three linked rings, one after the other, so that drawing them unsorted visibly unlinks them.
std::vector<Splat> generate_rings(std::size_t count, float scale = 1);

} // namespace viewer
