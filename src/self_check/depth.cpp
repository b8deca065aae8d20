#include "ops/depth.hpp"

#include "self_check/trial.hpp"

namespace glsort::detail {
namespace {

/// The camera looks along z and reaches to an x of 1/2. The arrays are packed, and the keys are exact.
DepthSortDesc with_trial_camera(DepthSortDesc desc) {
    desc.model_view = desc.projection = identity_matrix;
    desc.projection[0] = 2;
    desc.forward = Forward::positive_z;
    desc.metric = DepthMetric::view_depth;
    desc.order = DepthOrder::front_to_back;
    if (desc.culling != Culling::none) desc.culling = Culling::sides;
    desc.cull_margin = 0;
    desc.key_bits = 32;
    desc.position_stride = desc.position_format == PositionFormat::f32 ? 12 : 6;
    desc.transform_index_stride = desc.radius_stride = 4;
    return desc;
}

/// Returns each element's depth as the position format stores it, in bits that rise with it.
Words depths_for(const DepthSortDesc& desc, std::uint32_t random_bits) {
    const PositionFormat format = desc.position_format;
    const bool is_short = desc.key_bits != 32;
    // Depths of so few bits stay apart in the format, in a centroid, and in the steps of short keys.
    const std::uint32_t long_bits = format == PositionFormat::f32 ? 0xFFFFFU : 0x3FFFU;
    Words depths = random_words(narrow(desc.count), random_bits & (is_short ? 0x3FFU : long_bits));
    for (std::uint32_t& depth : depths) {
        if (format == PositionFormat::f32) {
            depth = is_short ? bits_of(0.5F) + (depth << 13) : bits_of(static_cast<float>(depth));
        } else if (is_short) {
            depth = format == PositionFormat::f16 ? 0x3800 + depth : 0x8000 + (depth << 5);
        }
    }
    return depths;
}

/// Points, or primitives whose corners coincide. The depth is z, and x decides which are visible.
class Scene {
public:
    Scene(const DepthSortDesc& desc, std::uint32_t random_bits)
        : desc_(desc), corners_(corners_of(desc.primitive)), depths_(depths_for(desc, random_bits)),
          list_(positions_below(depths_.size() * corners_)) {
        if (!is_set(desc.input_indices)) return;
        std::reverse(list_.begin(), list_.end());
        if (desc.index_type != IndexType::u16) return;
        // The numbers wrap round between two primitives, so that the corners of each still coincide.
        for (std::uint32_t& vertex : list_)
            vertex %= UINT16_MAX / corners_ * corners_;
    }

    [[nodiscard]] Words positions() const {
        const bool is_wide = desc_.position_format == PositionFormat::f32;
        const std::uint32_t short_one = desc_.position_format == PositionFormat::f16 ? 0x3C00 : UINT16_MAX;
        Words coordinates;
        for (std::uint32_t vertex = 0; vertex < list_.size(); ++vertex) {
            const std::uint32_t x = is_wide ? bits_of(1) : short_one;
            coordinates.insert(coordinates.end(), {is_aside(vertex) ? x : 0, 0, depths_[vertex / corners_]});
        }
        return packed(coordinates, is_wide ? 32 : 16);
    }

    /// Gives the vertices of every other element `set`, and the rest 0.
    [[nodiscard]] Words alternating(std::uint32_t set) const {
        Words words(list_.size());
        for (std::uint32_t vertex = 0; vertex < words.size(); ++vertex)
            words[vertex] = is_odd(vertex) ? set : 0;
        return words;
    }

    /// The second matrix moves its vertices out of sight.
    static Words transforms() {
        std::array<Matrix, 2> matrices{identity_matrix, identity_matrix};
        matrices[1][13] = 100;
        Words words(sizeof matrices / word_bytes);
        std::memcpy(words.data(), matrices.data(), sizeof matrices);
        return words;
    }

    [[nodiscard]] const Words& list() const { return list_; }

    [[nodiscard]] Words indices() const {
        if (desc_.instance_count != unset_count) return instance_indices();
        Words keys(depths_.size());
        for (std::size_t element = 0; element < keys.size(); ++element)
            keys[element] = depths_[list_[element * corners_] / corners_];
        Words order = stable_order(keys, 1, {0, live_count(desc_)});
        const auto is_culled = [this](std::uint32_t element) {
            return desc_.culling != Culling::none && !is_visible(list_[std::size_t{element} * corners_]);
        };
        order.erase(std::remove_if(order.begin(), order.end(), is_culled), order.end());
        order.resize(narrow(std::min<std::uint64_t>(order.size(), desc_.limit)));
        return in_order(list_, corners_, order);
    }

private:
    /// The second instance ties with the first, or is culled.
    [[nodiscard]] Words instance_indices() const {
        const auto points = narrow(depths_.size());
        Words keys = depths_;
        keys.insert(keys.end(), depths_.begin(), depths_.end());
        Words order = stable_order(keys, 1, {0, 2 * points});
        const auto is_dropped = [&](std::uint32_t element) {
            return element % points >= live_count(desc_) ||
                   (desc_.culling != Culling::none && (element >= points || !is_visible(element)));
        };
        order.erase(std::remove_if(order.begin(), order.end(), is_dropped), order.end());
        order.resize(narrow(std::min<std::uint64_t>(order.size(), desc_.limit)));
        return order;
    }

    [[nodiscard]] bool is_aside(std::uint32_t vertex) const { return vertex / corners_ % 5 == 3; }
    [[nodiscard]] bool is_odd(std::uint32_t vertex) const { return vertex / corners_ % 2 != 0; }
    /// A radius of 1 reaches back from the side.
    [[nodiscard]] bool is_visible(std::uint32_t vertex) const {
        if (is_set(desc_.transform_indices) && is_odd(vertex)) return false;
        return !is_aside(vertex) || (is_set(desc_.radii) && is_odd(vertex));
    }

    DepthSortDesc desc_;
    std::uint32_t corners_;
    Words depths_;
    Words list_;
};

} // namespace

Trial trial_of(DepthSortDesc desc, const TrialSetup& setup) {
    desc = with_trial_camera(desc);
    desc.count = setup.input.offsets.back();
    if (setup.input.has_short_depths) {
        // The depths lie from 0.5 to 1, and these steps are no power of two, so both bytes vary.
        desc.key_bits = 16;
        desc.min_depth = 0.375F;
        desc.max_depth = 1.125F;
    }
    if (desc.instance_count != unset_count) {
        desc.instance_count = 2;
        desc.count /= 2;
    }
    if (desc.limit != no_limit) desc.limit = desc.count / 2;
    const auto sort = std::make_shared<DepthSort>(*describe(desc));
    sort->gather_as(setup.check.variant.kind);
    sort->forces_stored_keys = setup.check.variant.origin != Origin::key_loader;

    const Scene scene(desc, setup.input.random_bits);
    const std::uint32_t index_bits = desc.index_type == IndexType::u16 ? 16 : 32;
    const Words indices = scene.indices();
    const Words list = packed(scene.list(), index_bits);
    const bool is_in_place = sort->input_indices == sort->indices;
    // A last word that the indices do not fill is left out.
    Words expected = packed(indices, index_bits);
    if (is_in_place) expected.resize(indices.size() * index_bits / 32);
    return {
        sort,
        {{sort->positions.id, scene.positions(), {}},
         {sort->transform_indices.id, scene.alternating(1), {}},
         {sort->transforms, Scene::transforms(), {}},
         {sort->radii.id, scene.alternating(bits_of(1)), {}},
         {is_in_place ? OperandId::none : sort->input_indices, list, {}},
         {sort->indices, is_in_place ? list : Words(scene.list().size() * narrow(sort->instances)), expected},
         {sort->live_points, {live_count(desc)}, {}},
         {sort->visible_count, {UINT32_MAX}, {narrow(indices.size())}}}};
}

} // namespace glsort::detail
