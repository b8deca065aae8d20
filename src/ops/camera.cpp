#include "ops/camera.hpp"

#include "ops/operation.hpp"

#include <cmath>
#include <limits>

namespace glsort::detail {
namespace {

constexpr std::uint32_t sign_bit = 0x80000000U;

/// With fewer than 32 key bits, a key counts steps of depth up from `min_depth`.
struct Steps {
    explicit Steps(const DepthSortDesc& desc) {
        const bool squared = desc.metric == DepthMetric::distance;
        const float low = squared ? desc.min_depth * desc.min_depth : desc.min_depth;
        const float high = squared ? desc.max_depth * desc.max_depth : desc.max_depth;
        depth_of_key_0 = bits_of(low);
        if (!(desc.min_depth < desc.max_depth) || (squared && desc.min_depth < 0)) return;
        if (desc.key_steps == KeySteps::relative) {
            // The bits of a float rise about as its logarithm does.
            if (!std::isnormal(low) || !std::isnormal(high) || low < 0 || low == high) return;
            const std::uint64_t exact =
                (std::uint64_t{1} << (32 + desc.key_bits % 32)) / (bits_of(high) - bits_of(low));
            scale = narrow(std::min<std::uint64_t>(exact, UINT32_MAX));
            return;
        }
        const double exact = std::ldexp(1.0, static_cast<int>(desc.key_bits)) / (double{high} - double{low});
        if (exact >= std::numeric_limits<float>::min() && exact <= std::numeric_limits<float>::max())
            scale = bits_of(static_cast<float>(exact));
    }

    std::uint32_t depth_of_key_0;
    /// The steps for each unit of depth: a float, or for relative steps a fraction of 2^32. It is 0 for an
    /// unusable range.
    std::uint32_t scale = 0;
};

/// Gershgorin's bound on how far a matrix stretches a length. It is exact where the columns are orthogonal.
double greatest_scale(const Matrix& m) {
    double greatest = 0;
    for (std::size_t a = 0; a < 12; a += 4) {
        double sum = 0;
        for (std::size_t b = 0; b < 12; b += 4)
            sum += std::abs(double{m[a]} * double{m[b]} + double{m[a + 1]} * double{m[b + 1]} +
                            double{m[a + 2]} * double{m[b + 2]});
        greatest = std::max(greatest, sum);
    }
    return std::sqrt(greatest);
}

/// How fast each plane's value grows with a radius before `model_view`, in the order of
/// shaders/ops/depth/culling.glsl.
std::array<float, 8> plane_slopes(const DepthSortDesc& desc) {
    const auto slope = [&m = desc.projection, scale = greatest_scale(desc.model_view)](
                           double w_factor, std::size_t row, double row_factor) {
        double squares = 0;
        for (std::size_t column = 0; column < 12; column += 4) {
            const double part = w_factor * double{m[column + 3]} + row_factor * double{m[column + row]};
            squares += part * part;
        }
        return static_cast<float>(std::sqrt(squares) * scale);
    };
    const double reach{1 + desc.cull_margin};
    const double near_factor = desc.culling == Culling::frustum_zero_to_one ? 0 : 1;
    return {slope(reach, 0, 1), slope(reach, 0, -1),      slope(reach, 1, 1), slope(reach, 1, -1),
            slope(1, 0, 0),     slope(near_factor, 2, 1), slope(1, 2, -1)};
}

bool has_translation_in_last_row(const Matrix& m) {
    return (m[3] != 0 || m[7] != 0 || m[11] != 0) && m[12] == 0 && m[13] == 0 && m[14] == 0 && m[15] == 1;
}

/// Refuses the common mistakes that a projection shows.
Status check_projection(const DepthSortDesc& desc) {
    const Matrix& m = desc.projection;
    const bool w_follows_z = m[3] == 0 && m[7] == 0 && m[15] == 0;
    // In a perspective, w is z or -z. That factor belongs in element 11, and transposed it lies in 14.
    if (has_translation_in_last_row(m) ||
        (w_follows_z && std::abs(m[14]) == 1 && std::abs(std::abs(m[11]) - 1) > 1e-3F))
        return invalid("projection looks transposed: store it column by column");
    if (w_follows_z && m[11] > 0 && desc.forward == Forward::negative_z &&
        desc.metric == DepthMetric::view_depth) {
        return invalid(
            "projection looks down positive z, but forward is negative_z, which would reverse the order: "
            "set forward to positive_z");
    }
    return {};
}

} // namespace

Status check_camera(const DepthSortDesc& desc) {
    if (has_translation_in_last_row(desc.model_view)) {
        return invalid("model_view looks transposed, with its translation in elements 3, 7 and 11: "
                       "store it column by column, so that the translation is in elements 12 to 14");
    }
    if (desc.key_bits == 0 || desc.key_bits > 32)
        return invalid("key_bits is ", desc.key_bits, ": use 1 to 32");
    if (desc.culling != Culling::none && !(std::isfinite(desc.cull_margin) && desc.cull_margin > -1)) {
        return invalid("cull_margin is ", desc.cull_margin, ": use a finite number above -1");
    }
    if (desc.culling != Culling::none) {
        if (Status status = check_projection(desc); !status) return status;
    }
    if (desc.key_bits == 32 || Steps(desc).scale != 0) return {};
    const char* start = desc.metric == DepthMetric::distance ? " of distances from 0 up" : "";
    if (desc.key_steps == KeySteps::relative) start = " that starts above 0, as relative key_steps need";
    return invalid("key_bits is ", desc.key_bits, ", which quantises the depths from min_depth ",
                   desc.min_depth, " to max_depth ", desc.max_depth, ": give a finite, rising range", start,
                   ", or use 32 key bits");
}

void declare_camera(Builder& builder, Step& step, const DepthSortDesc& desc, bool has_radii) {
    std::array<Row, 10> rows{};
    std::memcpy(rows.data(), desc.model_view.data(), sizeof(Matrix));
    std::memcpy(&rows[4], desc.projection.data(), sizeof(Matrix));
    if (has_radii) std::memcpy(&rows[8], plane_slopes(desc).data(), 2 * sizeof(Row));
    builder.attach_rows(step, rows.data(), has_radii ? 10 : 8);

    step.set("reach", bits_of(1 + desc.cull_margin));
    step.set("z_size_mask", desc.culling == Culling::sides ? 0 : ~sign_bit);
    step.set("greatest_z_bits", desc.culling == Culling::frustum_zero_to_one ? sign_bit : UINT32_MAX);

    const Steps steps(desc);
    const bool is_quantised = desc.key_bits < 32;
    step.define("RELATIVE_STEPS", desc.key_steps == KeySteps::relative);
    step.set("depth_sign", desc.forward == Forward::negative_z ? sign_bit : 0);
    step.set("by_distance", desc.metric == DepthMetric::distance);
    step.set("is_quantised", is_quantised);
    // Read as a float, the greatest unquantised key is the last NaN.
    step.set("farthest_key", is_quantised ? (1U << desc.key_bits) - 1 : ~sign_bit);
    step.set("depth_of_key_0", steps.depth_of_key_0);
    step.set("key_scale", steps.scale);
}

} // namespace glsort::detail
