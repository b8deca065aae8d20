#include "cloud.hpp"

#include <glm/glm.hpp>
#include <glm/gtc/constants.hpp>

#include <algorithm>
#include <cmath>

namespace viewer {
namespace {

struct Box {
    glm::dvec3 low{0};
    glm::dvec3 high{0};
};

// Scans and splat scenes have stray points far outside what anyone wants to see.
Box box_without_outliers(const std::vector<Disc>& discs) {
    Box box;
    std::vector<float> values(discs.size());
    const auto outliers = static_cast<std::ptrdiff_t>(discs.size() / 100);
    const auto nth = [&](std::vector<float>::iterator place) {
        std::nth_element(values.begin(), place, values.end());
        return *place;
    };
    for (int axis = 0; axis < 3; ++axis) {
        std::transform(discs.begin(), discs.end(), values.begin(),
                       [&](const Disc& d) { return d.position[axis]; });
        box.low[axis] = nth(values.begin() + outliers);
        box.high[axis] = nth(values.end() - 1 - outliers);
    }
    return box;
}

// Splat scenes keep their cameras' axes, where Y points down. Scans of places are flat along Z.
Up guess_up(bool splats, const Box& box) {
    if (splats) return Up::minus_y;
    const glm::dvec3 size = box.high - box.low;
    return size.z < 0.6 * std::min(size.x, size.y) ? Up::z : Up::y;
}

glm::dvec3 turn_upright(const glm::dvec3& p, Up up) {
    switch (up) {
    case Up::z: return {p.x, p.z, -p.y};
    case Up::minus_y: return {p.x, -p.y, -p.z};
    case Up::minus_z: return {p.x, -p.z, p.y};
    default: return p;
    }
}

ply::Color translucent(const glm::vec3& color) {
    const glm::vec3 bytes = glm::clamp(color, 0.0F, 1.0F) * 255.0F;
    return {static_cast<std::uint8_t>(bytes.r), static_cast<std::uint8_t>(bytes.g),
            static_cast<std::uint8_t>(bytes.b), 170};
}

/// `height` runs from -1 to 1.
ply::Color color_of_height(float height) {
    const glm::vec3 middle(0.2F, 0.8F, 0.6F);
    const glm::vec3 end = height < 0 ? glm::vec3(0.2F, 0.25F, 0.9F) : glm::vec3(1.0F, 0.75F, 0.2F);
    return translucent(glm::mix(middle, end, std::min(std::abs(height), 1.0F)));
}

// About the spacing of that many points on a surface in the unit sphere.
float sigma_for(std::size_t count) {
    return std::min(0.9F / std::sqrt(static_cast<float>(count)), 0.02F);
}

std::vector<Disc> finite_discs(const ply::Cloud& cloud) {
    std::vector<Disc> discs;
    discs.reserve(cloud.positions.size());
    for (std::size_t i = 0; i < cloud.positions.size(); ++i) {
        const auto [x, y, z] = cloud.positions[i];
        const float sigma = cloud.sigmas.empty() ? 0 : cloud.sigmas[i];
        if (!std::isfinite(x) || !std::isfinite(y) || !std::isfinite(z) || !std::isfinite(sigma)) continue;
        discs.push_back({{x, y, z}, sigma, cloud.colors.empty() ? ply::Color{} : cloud.colors[i]});
    }
    return discs;
}

} // namespace

std::vector<Disc> to_discs(const ply::Cloud& cloud, Up up) {
    std::vector<Disc> discs = finite_discs(cloud);
    if (discs.empty()) return discs;
    const bool splats = !cloud.sigmas.empty();
    const Box box = box_without_outliers(discs);
    if (up == Up::automatic) up = guess_up(splats, box);

    const glm::dvec3 centre = (box.low + box.high) / 2.0;
    const double radius = box.low == box.high ? 1 : glm::distance(centre, box.high);
    const double top = std::max(std::abs(turn_upright(box.high - centre, up).y) / radius, 1e-6);
    for (Disc& disc : discs) {
        disc.position = turn_upright(glm::dvec3(disc.position) - centre, up) / radius;
        disc.sigma = splats ? static_cast<float>(disc.sigma / radius) : sigma_for(discs.size());
        if (cloud.colors.empty()) disc.color = color_of_height(static_cast<float>(disc.position.y / top));
    }
    return discs;
}

std::vector<Disc> generate_rings(std::size_t count) {
    const std::array<glm::vec3, 3> colors{{{1.0F, 0.35F, 0.25F}, {1.0F, 0.8F, 0.25F}, {0.25F, 0.6F, 1.0F}}};
    const glm::vec3 light = glm::normalize(glm::vec3(0.3F, 0.9F, 0.4F));
    // Irrational steps cover a surface more evenly than random numbers do.
    const auto angle = [](std::size_t i, double step) {
        return static_cast<float>(glm::fract(static_cast<double>(i) * step)) * glm::two_pi<float>();
    };

    std::vector<Disc> discs;
    discs.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t ring = i * colors.size() / count;
        const float along = angle(i, 0.7548776662466927);
        const float around = angle(i, 0.5698402909980532);
        const glm::vec3 outward(std::cos(along), std::sin(along), 0);
        glm::vec3 normal = std::cos(around) * outward + glm::vec3(0, 0, std::sin(around));
        glm::vec3 position = outward * glm::vec3(0.78F, 0.41F, 0) + 0.11F * normal;
        for (std::size_t turn = 0; turn < ring; ++turn) {
            position = {position.z, position.x, position.y};
            normal = {normal.z, normal.x, normal.y};
        }
        const float shade = 0.62F + 0.38F * glm::dot(normal, light);
        discs.push_back({position, 1.5F * sigma_for(count), translucent(colors[ring] * shade)});
    }
    return discs;
}

} // namespace viewer
