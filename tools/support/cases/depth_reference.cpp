// The expressions of DepthSortDesc's documentation, one rounding at a time.
#include "support/cases/parallel.hpp"
#include "support/cases/reference.hpp"

#include <cmath>
#include <limits>

namespace glsort::support {
namespace {

using Vector = std::array<float, 4>;

Vector transform(const Matrix& m, const Vector& p) {
    Vector v{};
    for (std::size_t r = 0; r < 4; ++r)
        v[r] = ((m[r] * p[0] + m[4 + r] * p[1]) + m[8 + r] * p[2]) + m[12 + r];
    return v;
}

Vector position_of(const Words& positions, std::uint64_t vertex) {
    const auto coordinate = [&](std::uint64_t axis) {
        const bool present = vertex < positions.size() / 3;
        return present ? bit_cast<float>(positions[3 * vertex + axis])
                       : std::numeric_limits<float>::quiet_NaN();
    };
    return {coordinate(0), coordinate(1), coordinate(2), 1};
}

bool is_visible(const DepthCase& depth, const Camera& camera, const Vector& view) {
    if (depth.culling == Culling::none) return true;
    const auto [x, y, z, w] = transform(camera.projection, view);
    const float side = (1 + depth.cull_margin) * w;
    const bool inside_sides = w > 0 && std::abs(x) < side && std::abs(y) < side;
    if (depth.culling == Culling::sides) return inside_sides;
    return inside_sides && z >= (depth.culling == Culling::frustum ? -w : 0) && z <= w;
}

float depth_of(DepthMetric metric, const Vector& v) {
    const float depth = metric == DepthMetric::view_depth ? -v[2] : (v[0] * v[0] + v[1] * v[1]) + v[2] * v[2];
    return std::abs(depth) < std::numeric_limits<float>::min() ? 0 : depth;
}

// A number that rises with the depth. Doubles hold every float and every step, with room above for NaN.
double farness(const DepthCase& depth, const Camera& camera, float value) {
    if (depth.key_bits >= 32) {
        constexpr double past_floats = 1e300;
        return std::isnan(value) ? 2 * past_floats : std::clamp<double>(value, -past_floats, past_floats);
    }
    const auto bound = [&](float d) { return depth.metric == DepthMetric::distance ? d * d : d; };
    const float low = bound(camera.min_depth);
    const double steps = std::ldexp(1.0, static_cast<int>(depth.key_bits));
    const auto scale = static_cast<float>(steps / (double{bound(camera.max_depth)} - double{low}));
    return std::isnan(value) ? steps - 1
                             : std::clamp<double>(std::floor((value - low) * scale), 0, steps - 1);
}

} // namespace

Words depth_order(const DepthCase& depth, const Camera& camera, const Words& positions,
                  const Words& vertices) {
    struct Item {
        double key;
        std::uint32_t vertex;
    };
    std::vector<Item> items;
    items.reserve(vertices.size());
    const double direction = depth.order == DepthOrder::front_to_back ? 1 : -1;
    for (const std::uint32_t vertex : vertices) {
        const Vector view = transform(camera.model_view, position_of(positions, vertex));
        if (!is_visible(depth, camera, view)) continue;
        items.push_back({direction * farness(depth, camera, depth_of(depth.metric, view)), vertex});
    }
    parallel_stable_sort(items.data(), items.size(),
                         [](const Item& a, const Item& b) { return a.key < b.key; });
    Words order(items.size());
    std::transform(items.begin(), items.end(), order.begin(), [](const Item& item) { return item.vertex; });
    return order;
}

Words cull_and_make_keys(const DepthCase& depth, const Camera& camera, const Words& positions,
                         Words& vertices) {
    constexpr std::uint32_t greatest_float_key = 0x7FFFFFFF;
    Words keys;
    for (const std::uint32_t vertex : vertices) {
        const Vector view = transform(camera.model_view, position_of(positions, vertex));
        if (!is_visible(depth, camera, view)) continue;
        vertices[keys.size()] = vertex;
        const float value = depth_of(depth.metric, view);
        if (depth.key_bits < 32) {
            keys.push_back(static_cast<std::uint32_t>(farness(depth, camera, value)));
        } else {
            keys.push_back(std::isnan(value) ? greatest_float_key : bit_cast<std::uint32_t>(value));
        }
    }
    vertices.resize(keys.size());
    return keys;
}

} // namespace glsort::support
