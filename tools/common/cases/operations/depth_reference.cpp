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

/// The square of the bound on a matrix's scale, with sums in this type.
template <class Real>
Real squared_scale(const Matrix& m) {
    const auto product = [&m](std::size_t a, std::size_t b) {
        const auto term = [&](std::size_t row) {
            return Real{m[a % 3 * 4 + row]} * Real{m[b % 3 * 4 + row]};
        };
        return std::abs((term(0) + term(1)) + term(2));
    };
    Real greatest = 0;
    for (std::size_t column = 0; column < 3; ++column)
        greatest = std::max(greatest, (product(column, column) + product(column, column + 1)) +
                                          product(column, column + 2));
    return greatest;
}

/// A transform's scale is rounded up to 12 significant bits.
float transform_scale(const Matrix& m) {
    int exponent = 0;
    const double fraction =
        std::frexp(std::sqrt(double{std::clamp(squared_scale<float>(m), 0x1p-100F, 0x1p126F)}), &exponent);
    return static_cast<float>(std::ldexp(std::ceil(std::ldexp(fraction, 12)), exponent - 12));
}

std::vector<Plane> planes_of(const DepthOptions& depth, const Camera& camera) {
    const Matrix& projection = camera.projection;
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
        plane.slope =
            static_cast<float>(std::sqrt(squares) * std::sqrt(squared_scale<double>(camera.model_view)));
    }
    return planes;
}

/// A vertex in view space.
struct Corner {
    Vector position{};
    float radius = 0;
};

class View {
public:
    View(const DepthOptions& depth, const Camera& camera, const Mesh& mesh)
        : depth_(depth), camera_(camera), mesh_(mesh), planes_(planes_of(depth, camera)) {
        std::transform(mesh.transforms.begin(), mesh.transforms.end(), std::back_inserter(scales_),
                       transform_scale);
    }

    /// Nothing for an element that is culled.
    [[nodiscard]] std::optional<float> depth_of(std::uint64_t element) const {
        std::array<Corner, 6> corners;
        const std::uint32_t count = depth_.corners();
        for (std::uint32_t i = 0; i < count; ++i)
            corners[i] = corner_at(element * count + i);
        if (depth_.culling != Culling::none && !is_visible(corners.data(), count)) return std::nullopt;
        Vector v = corners[0].position;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            for (std::uint32_t i = 1; i < count; ++i)
                v[axis] += corners[i].position[axis];
            v[axis] *= 1.0F / static_cast<float>(count);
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
    [[nodiscard]] Corner corner_at(std::uint64_t corner) const {
        const std::uint64_t vertex = mesh_.corners[corner % mesh_.corners.size()];
        const bool exists = vertex < mesh_.positions.size() / 3;
        const std::uint64_t object =
            depth_.objects != 0 && exists ? mesh_.transform_indices[vertex] : corner / mesh_.corners.size();
        const bool has_transforms = !mesh_.transforms.empty();
        if (!exists || (has_transforms && object >= mesh_.transforms.size()))
            return {transform(camera_.model_view, {Limits::quiet_NaN(), 0, 0, 1})};
        const auto coordinate = [&](std::uint64_t axis) {
            return bit_cast<float>(mesh_.positions[3 * vertex + axis]);
        };
        Vector point{coordinate(0), coordinate(1), coordinate(2), 1};
        float radius = depth_.radii ? bit_cast<float>(mesh_.radii[vertex]) : 0;
        if (has_transforms) {
            point = transform(mesh_.transforms[object], point);
            radius *= scales_[object];
        }
        return {transform(camera_.model_view, point), radius};
    }

    [[nodiscard]] bool reaches(const Plane& plane, const Corner& corner) const {
        const Vector clip = transform(camera_.projection, corner.position);
        float value = plane.w_factor * clip[3] + plane.factor * clip[plane.axis];
        if (depth_.radii) value += corner.radius * plane.slope;
        return plane.is_closed ? without_denormal(value) >= 0 : without_denormal(value) > 0;
    }

    [[nodiscard]] bool is_visible(const Corner* corners, std::uint32_t count) const {
        if (depth_.radii || count != 1) {
            return std::all_of(planes_.begin(), planes_.end(), [&](const Plane& plane) {
                return std::any_of(corners, corners + count,
                                   [&](const Corner& corner) { return reaches(plane, corner); });
            });
        }
        const auto [x, y, z, w] = transform(camera_.projection, corners->position);
        const float side = (1 + depth_.cull_margin) * w;
        const bool inside_sides = w > 0 && std::abs(x) < side && std::abs(y) < side;
        if (depth_.culling == Culling::sides) return inside_sides;
        return inside_sides && z >= (depth_.culling == Culling::frustum ? -w : 0) && z <= w;
    }

    const DepthOptions& depth_;
    const Camera& camera_;
    const Mesh& mesh_;
    std::vector<Plane> planes_;
    std::vector<float> scales_;
};

/// Calls `use(element, depth)` for each live element that is not culled.
template <class Use>
void for_each_visible(const Case& c, const View& view, Use use) {
    for (std::uint64_t instance = 0; instance < c.own<DepthOptions>().copies(); ++instance) {
        for (std::uint64_t i = 0; i < c.live_count(); ++i) {
            const std::uint64_t element = instance * c.capacity() + i;
            if (const std::optional<float> depth = view.depth_of(element))
                use(static_cast<std::uint32_t>(element), *depth);
        }
    }
}

} // namespace

bool keeps_behind_eye_last(const Case& c) {
    const auto& depth = c.own<DepthOptions>();
    return c.limit != no_limit && depth.culling == Culling::none && depth.metric == DepthMetric::view_depth;
}

Words depth_order(const Case& c, const Camera& camera, const Mesh& mesh) {
    struct Item {
        double farness;
        std::uint32_t element;
        bool is_behind;
    };
    const View view(c.own<DepthOptions>(), camera, mesh);
    std::vector<Item> items;
    items.reserve(c.live_count());
    const bool has_sides = keeps_behind_eye_last(c);
    for_each_visible(c, view, [&](std::uint32_t element, float depth) {
        items.push_back({view.farness(depth), element, has_sides && depth < 0});
    });
    const auto is_nearer = [](const Item& a, const Item& b) {
        return a.is_behind != b.is_behind ? a.is_behind : a.farness < b.farness;
    };
    if (c.limit < items.size()) {
        parallel_stable_sort(items.data(), items.size(), [&](const Item& a, const Item& b) {
            return a.is_behind || b.is_behind ? is_nearer(b, a) : is_nearer(a, b);
        });
        items.resize(c.limit);
    }
    const bool nearest_first = c.own<DepthOptions>().order == DepthOrder::front_to_back;
    parallel_stable_sort(items.data(), items.size(), [&](const Item& a, const Item& b) {
        return nearest_first ? is_nearer(a, b) : is_nearer(b, a);
    });
    Words order(items.size());
    std::transform(items.begin(), items.end(), order.begin(), [](const Item& item) { return item.element; });
    return order;
}

KeptElements cull_and_make_keys(const Case& c, const Camera& camera, const Mesh& mesh) {
    constexpr std::uint32_t greatest_float_key = 0x7FFFFFFF;
    const View view(c.own<DepthOptions>(), camera, mesh);
    KeptElements kept;
    const std::uint32_t key_bits = c.own<DepthOptions>().key_bits;
    const bool has_sides = keeps_behind_eye_last(c);
    for_each_visible(c, view, [&](std::uint32_t element, float depth) {
        kept.elements.push_back(element);
        if (key_bits < 32) {
            const std::uint32_t front_bit = has_sides && !(depth < 0) ? 1U << key_bits : 0;
            kept.keys.push_back(front_bit | static_cast<std::uint32_t>(view.farness(depth)));
        } else {
            kept.keys.push_back(std::isnan(depth) ? greatest_float_key : bit_cast<std::uint32_t>(depth));
        }
    });
    return kept;
}

} // namespace glsort::support
