// The expressions of docs/depth.md, one rounding at a time.
#include "common/cases/operations/depth.hpp"
#include "common/cases/parallel.hpp"

#include <cmath>
#include <limits>

namespace glsort::support {
namespace {

using Vector = std::array<float, 4>;
using Limits = std::numeric_limits<float>;

Vector transform(const Matrix& m, const Vector& p) {
    Vector v{};
    for (std::size_t r = 0; r < 4; ++r)
        v[r] = ((m[r] * p[0] + m[4 + r] * p[1]) + m[8 + r] * p[2]) + m[12 + r];
    return v;
}

float without_denormal(float value) {
    return std::abs(value) < Limits::min() ? 0 : value;
}

/// Its value at a point is w_factor * w + factor * the point's clip coordinate on the axis.
struct Plane {
    float w_factor;
    std::size_t axis;
    float factor;
    /// Whether a value of 0 is inside.
    bool is_closed;
    float slope = 0;
};

std::vector<Plane> planes_of(const DepthOptions& depth, const Matrix& projection) {
    const float reach = 1 + depth.cull_margin;
    std::vector<Plane> planes{{reach, 0, 1, false},
                              {reach, 0, -1, false},
                              {reach, 1, 1, false},
                              {reach, 1, -1, false},
                              {0, 3, 1, false}};
    if (depth.culling != Culling::sides)
        planes.insert(planes.end(),
                      {{depth.culling == Culling::frustum ? 1.0F : 0.0F, 2, 1, true}, {1, 2, -1, true}});
    for (Plane& plane : planes) {
        double squares = 0;
        for (std::size_t column = 0; column < 3; ++column) {
            const double part = double{plane.w_factor} * double{projection[4 * column + 3]} +
                                double{plane.factor} * double{projection[4 * column + plane.axis]};
            squares += part * part;
        }
        plane.slope = static_cast<float>(std::sqrt(squares));
    }
    return planes;
}

class View {
public:
    View(const DepthOptions& depth, const Camera& camera, const Mesh& mesh)
        : depth_(depth), camera_(camera), mesh_(mesh), planes_(planes_of(depth, camera.projection)) {}

    /// Nothing for an element that is culled.
    [[nodiscard]] std::optional<float> depth_of(std::uint64_t element) const {
        const std::uint32_t* vertices = &mesh_.corners[element * depth_.corners()];
        Vector v = in_view(vertices[0]);
        if (depth_.primitive == Primitive::points) {
            if (depth_.culling != Culling::none && !is_visible(vertices[0], v)) return std::nullopt;
        } else {
            const Vector b = in_view(vertices[1]);
            const Vector c = in_view(vertices[2]);
            const auto excludes = [&](const Plane& plane) {
                return !reaches(plane, vertices[0], v) && !reaches(plane, vertices[1], b) &&
                       !reaches(plane, vertices[2], c);
            };
            if (depth_.culling != Culling::none && std::any_of(planes_.begin(), planes_.end(), excludes))
                return std::nullopt;
            for (std::size_t axis = 0; axis < 3; ++axis)
                v[axis] = ((v[axis] + b[axis]) + c[axis]) * (1.0F / 3);
        }
        if (depth_.metric == DepthMetric::distance)
            return without_denormal((v[0] * v[0] + v[1] * v[1]) + v[2] * v[2]);
        return without_denormal(depth_.forward == Forward::negative_z ? -v[2] : v[2]);
    }

    /// A number that rises with the depth. Doubles hold every float and every step, with room above for NaN.
    [[nodiscard]] double farness(float value) const {
        if (depth_.key_bits >= 32) {
            constexpr double past_floats = 1e300;
            return std::isnan(value) ? 2 * past_floats : std::clamp<double>(value, -past_floats, past_floats);
        }
        const auto bound = [&](float d) { return depth_.metric == DepthMetric::distance ? d * d : d; };
        const float low = bound(camera_.min_depth);
        const float high = bound(camera_.max_depth);
        const std::uint64_t steps = std::uint64_t{1} << depth_.key_bits;
        const auto last = static_cast<double>(steps - 1);
        if (std::isnan(value)) return last;
        if (depth_.key_steps == KeySteps::even) {
            const auto scale = static_cast<float>(static_cast<double>(steps) / (double{high} - double{low}));
            return std::clamp<double>(std::floor((value - low) * scale), 0, last);
        }
        const auto above_low = [low](float d) {
            return std::uint64_t{bit_cast<std::uint32_t>(d) - bit_cast<std::uint32_t>(low)};
        };
        const std::uint64_t scale = std::min<std::uint64_t>((steps << 32) / above_low(high), UINT32_MAX);
        const std::uint64_t step = above_low(std::max(value, low)) * scale >> 32;
        return std::min(static_cast<double>(step), last);
    }

private:
    [[nodiscard]] Vector in_view(std::uint64_t vertex) const {
        const bool has_objects = depth_.objects != 0;
        if (vertex >= mesh_.positions.size() / 3 ||
            (has_objects && mesh_.transform_indices[vertex] >= depth_.objects))
            return transform(camera_.model_view, {Limits::quiet_NaN(), 0, 0, 1});
        const auto coordinate = [&](std::uint64_t axis) {
            return bit_cast<float>(mesh_.positions[3 * vertex + axis]);
        };
        Vector point{coordinate(0), coordinate(1), coordinate(2), 1};
        if (has_objects) point = transform(mesh_.transforms[mesh_.transform_indices[vertex]], point);
        return transform(camera_.model_view, point);
    }

    [[nodiscard]] bool reaches(const Plane& plane, std::uint64_t vertex, const Vector& view) const {
        const Vector clip = transform(camera_.projection, view);
        float value = plane.w_factor * clip[3] + plane.factor * clip[plane.axis];
        if (vertex < mesh_.radii.size()) value += bit_cast<float>(mesh_.radii[vertex]) * plane.slope;
        return plane.is_closed ? without_denormal(value) >= 0 : without_denormal(value) > 0;
    }

    [[nodiscard]] bool is_visible(std::uint64_t vertex, const Vector& view) const {
        if (depth_.radii)
            return std::all_of(planes_.begin(), planes_.end(),
                               [&](const Plane& plane) { return reaches(plane, vertex, view); });
        const auto [x, y, z, w] = transform(camera_.projection, view);
        const float side = (1 + depth_.cull_margin) * w;
        const bool inside_sides = w > 0 && std::abs(x) < side && std::abs(y) < side;
        if (depth_.culling == Culling::sides) return inside_sides;
        return inside_sides && z >= (depth_.culling == Culling::frustum ? -w : 0) && z <= w;
    }

    const DepthOptions& depth_;
    const Camera& camera_;
    const Mesh& mesh_;
    std::vector<Plane> planes_;
};

} // namespace

Words depth_order(const Case& c, const Camera& camera, const Mesh& mesh) {
    struct Item {
        double farness;
        std::uint32_t element;
    };
    const View view(c.own<DepthOptions>(), camera, mesh);
    std::vector<Item> items;
    items.reserve(c.live_count());
    for (std::uint32_t element = 0; element < c.live_count(); ++element) {
        if (const std::optional<float> depth = view.depth_of(element))
            items.push_back({view.farness(*depth), element});
    }
    const auto sort = [&items](DepthOrder order) {
        parallel_stable_sort(items.data(), items.size(), [order](const Item& a, const Item& b) {
            return order == DepthOrder::front_to_back ? a.farness < b.farness : b.farness < a.farness;
        });
    };
    if (c.limit < items.size()) {
        sort(DepthOrder::front_to_back);
        items.resize(c.limit);
    }
    sort(c.own<DepthOptions>().order);
    Words order(items.size());
    std::transform(items.begin(), items.end(), order.begin(), [](const Item& item) { return item.element; });
    return order;
}

KeptElements cull_and_make_keys(const Case& c, const Camera& camera, const Mesh& mesh) {
    constexpr std::uint32_t greatest_float_key = 0x7FFFFFFF;
    const View view(c.own<DepthOptions>(), camera, mesh);
    KeptElements kept;
    for (std::uint32_t element = 0; element < c.live_count(); ++element) {
        const std::optional<float> depth = view.depth_of(element);
        if (!depth) continue;
        kept.elements.push_back(element);
        if (c.own<DepthOptions>().key_bits < 32) {
            kept.keys.push_back(static_cast<std::uint32_t>(view.farness(*depth)));
        } else {
            kept.keys.push_back(std::isnan(*depth) ? greatest_float_key : bit_cast<std::uint32_t>(*depth));
        }
    }
    return kept;
}

} // namespace glsort::support
