#include "ops/depth.hpp"

#include "ops/trials/trial.hpp"

namespace glsort::detail {
namespace {

/// Points, or triangles whose corners coincide. The depth is z, and x decides which are visible.
class Scene {
public:
    Scene(DepthKind kind, const Sample& sample)
        : kind_(kind), format_(static_cast<PositionFormat>(kind.position_format)),
          corners_(kind.has_triangles ? 3 : 1), cap_(sample.offsets.back()),
          // So few bits stay apart in the format, and in a centroid.
          depths_(
              random_words(cap_, sample.random_bits & (format_ == PositionFormat::f32 ? 0xFFFFFU : 0x3FFFU))),
          list_(positions_below(std::size_t{cap_} * corners_)) {
        if (kind.has_list) std::reverse(list_.begin(), list_.end());
        if (kind.has_list && kind.has_short_indices) {
            for (std::uint32_t& vertex : list_)
                vertex %= UINT16_MAX;
        }
    }

    [[nodiscard]] DepthSortDesc description() const {
        DepthSortDesc desc;
        desc.positions = desc.indices = future_buffer;
        desc.count = cap_;
        desc.forward = Forward::positive_z;
        desc.order = DepthOrder::front_to_back;
        desc.culling = kind_.culls ? Culling::sides : Culling::none;
        desc.position_format = format_;
        desc.position_stride = format_ == PositionFormat::f32 ? 12 : 6;
        if (kind_.reports_count) desc.visible_count = future_buffer;
        if (kind_.has_list) desc.input_indices = future_buffer;
        if (kind_.has_gpu_count) desc.count_buffer = future_buffer;
        if (kind_.has_transforms) desc.transforms = desc.transform_indices = future_buffer;
        if (kind_.has_radii) desc.radii = future_buffer;
        if (kind_.has_triangles) desc.primitive = Primitive::triangles;
        if (kind_.has_short_indices) desc.index_type = IndexType::u16;
        if (kind_.has_limit) desc.limit = cap_ / 2;
        if (kind_.has_relative_steps) desc.key_steps = KeySteps::relative;
        // With it, an x of 1 lies outside.
        desc.projection[0] = 2;
        return desc;
    }

    [[nodiscard]] Words positions() const {
        const bool is_wide = format_ == PositionFormat::f32;
        const std::uint32_t short_one = format_ == PositionFormat::f16 ? 0x3C00 : UINT16_MAX;
        Words coordinates;
        for (std::uint32_t vertex = 0; vertex < list_.size(); ++vertex) {
            const std::uint32_t x = is_wide ? bits_of(1) : short_one;
            const std::uint32_t depth = depths_[vertex / corners_];
            coordinates.insert(coordinates.end(), {is_aside(vertex) ? x : 0, 0,
                                                   is_wide ? bits_of(static_cast<float>(depth)) : depth});
        }
        return packed(coordinates, is_wide ? 32 : 16);
    }

    /// `set` for every other element, and otherwise 0.
    [[nodiscard]] Words alternating(std::uint32_t set) const {
        Words words(list_.size());
        for (std::uint32_t vertex = 0; vertex < words.size(); ++vertex)
            words[vertex] = is_odd(vertex) ? set : 0;
        return words;
    }

    /// The second moves its vertices out of sight.
    static Words transforms() {
        std::array<Matrix, 2> matrices{identity_matrix, identity_matrix};
        matrices[1][13] = 100;
        Words words(sizeof matrices / word_bytes);
        std::memcpy(words.data(), matrices.data(), sizeof matrices);
        return words;
    }

    [[nodiscard]] const Words& list() const { return list_; }

    [[nodiscard]] Words indices() const {
        Words keys(cap_);
        for (std::size_t element = 0; element < cap_; ++element)
            keys[element] = depths_[list_[element * corners_] / corners_];
        Words order = stable_order(keys, 1, {0, kind_.has_gpu_count ? count_below(cap_) : cap_});
        const auto is_culled = [this](std::uint32_t element) {
            return !is_visible(list_[std::size_t{element} * corners_]);
        };
        if (kind_.culls) order.erase(std::remove_if(order.begin(), order.end(), is_culled), order.end());
        if (kind_.has_limit) order.resize(std::min<std::size_t>(order.size(), cap_ / 2));
        return in_order(list_, corners_, order);
    }

private:
    [[nodiscard]] bool is_aside(std::uint32_t vertex) const { return vertex / corners_ % 5 == 3; }
    [[nodiscard]] bool is_odd(std::uint32_t vertex) const { return vertex / corners_ % 2 != 0; }
    /// A radius of 1 reaches back from the side.
    [[nodiscard]] bool is_visible(std::uint32_t vertex) const {
        if (kind_.has_transforms && is_odd(vertex)) return false;
        return !is_aside(vertex) || (kind_.has_radii && is_odd(vertex));
    }

    DepthKind kind_;
    PositionFormat format_;
    std::uint32_t corners_;
    std::uint32_t cap_;
    Words depths_;
    Words list_;
};

Trial trial_of(DepthKind kind, const Variant& variant, const Sample& sample) {
    const Scene scene(kind, sample);
    const auto sort = std::make_shared<DepthSort>(*describe(scene.description()));
    sort->forced_algorithm = variant.algorithm;
    sort->forces_stored_keys = variant.origin != Origin::key_loader;
    sort->forces_fallback = sample.forces_fallback;

    const std::uint32_t index_bits = kind.has_short_indices ? 16 : 32;
    const Words indices = scene.indices();
    Trial trial{sort,
                {{sort->positions.id, scene.positions(), {}},
                 {sort->transform_indices.id, scene.alternating(1), {}},
                 {sort->transforms, Scene::transforms(), {}},
                 {sort->radii.id, scene.alternating(bits_of(1)), {}},
                 {sort->input_indices, packed(scene.list(), index_bits), {}},
                 {sort->indices, Words(scene.list().size()), packed(indices, index_bits)},
                 {sort->visible_count, {UINT32_MAX}, {narrow(indices.size())}},
                 {OperandId::count_buffer, {count_below(sample.offsets.back())}, {}}}};
    size_open_inputs(sort->operands, trial);
    return trial;
}

} // namespace

std::vector<Trial> DepthKind::trials(const Platform& platform, const Variant& variant) const {
    std::vector<Trial> all = stored_key_trials(platform, variant);
    for (const Sample& sample : samples_of(platform, variant))
        all.push_back(trial_of(*this, variant, sample));
    return all;
}

} // namespace glsort::detail
